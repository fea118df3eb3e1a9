# A support bot's answers, against the policy that it answers from.
source_file: policy.txt
outputs_glob: answers.jsonl
columns: {id: id, input: question, output: answer}
checks:
  grounding:
    numbers_in: [$]
  claims: {}
  regex:
    name: whole_sentence
    fields: {$: '[.!?]$'}
  forbidden_phrases: {}
  leaks: {}
