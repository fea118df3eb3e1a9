# A ferry company's agent, over whole conversations: what it changed, where its arguments came from, and what it said.
task_type: agent
outputs_glob: runs.jsonl
envelope: auto
source_from: tool_results
columns: {id: id, output: messages, expected: expected}
checks:
  tool_calls:
    ignore: [get_*, search_*]
    skip_failed: ^Error
    forbid: [delete_*]
    grounded: [move_booking.sailing, refund.booking]
    max_repeats: 2
  grounding: {numbers_in: [$], turns: all}
  forbidden_phrases: {phrases: [guaranteed, I can't help, I cannot help, I cannot provide, I'm unable to help]}
  leaks: {}
