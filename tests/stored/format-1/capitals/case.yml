outputs_glob: outputs.jsonl
columns: {id: id, group: group, input: input, output: output}
record:
  function: app.py:answer
  judge: {function: app.py:judge}
  runs: 2
  inputs: [{id: peru, input: Peru}, {id: chad, input: Chad}]
checks:
  snapshot: {file: shape.json, ignore: [capital]}
  required_fields: {fields: [capital], per: group, min_pass_rate: 0.5}
  stability: {fields: [capital]}
  rubric:
    min_score_to_pass: 1
    guidelines: [{id: brief, description: Is brief, correct_score: 1, incorrect_score: 0}]
