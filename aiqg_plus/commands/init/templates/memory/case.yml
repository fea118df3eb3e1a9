# Does the assistant remember what it was told in earlier conversations?
# Put your own assistant behind bot.py, then: gate record --again --allow-code && gate run
task_type: memory
outputs_glob: outputs.jsonl
columns: {id: id, group: group, input: input, output: output, expected: expected}
unwrap: true                   # thinking tags are not part of the answer
record:
  inputs: suites/*.json        # every test is asked after every set-up of its suite
  function: bot.py:chat
  reset: bot.py:reset
checks:
  expected_response:
    per: suite
