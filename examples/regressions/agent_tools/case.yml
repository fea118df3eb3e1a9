# An agent's tool calls, read from the provider's own responses, against the calls that each request needs.
# Regression: the agent refunds without telling the customer, and cancels an order that it was asked to move.
task_type: agent
outputs_glob: runs.jsonl
envelope: auto
columns: {id: id, input: request, output: response, expected: expected}
checks:
  tool_calls:
    order: strict
    schemas: tools.json
    forbid: [cancel_order]
