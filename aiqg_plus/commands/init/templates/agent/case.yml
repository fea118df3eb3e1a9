# The tools that an agent called. Replace runs.jsonl with your own log, then: gate run
task_type: agent
outputs_glob: runs.jsonl
columns:                       # where a row keeps each part
  id: id
  input: request
  output: response             # with provider responses here, add envelope: auto
  expected: expected_calls
checks:
  tool_calls:
    schemas: tools.json        # the tools list that you send to the model
    forbid: [delete_calendar]
