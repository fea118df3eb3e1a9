# Support tickets sorted by category and priority, against the right answers.
# Regression: a smaller model files a security ticket as a bug, invents the priority "high", and wraps one reply in a code fence.
task_type: classification
outputs_glob: tickets.jsonl
columns: {id: id, input: ticket, output: response, expected: gold}
checks:
  json_schema:
    schema:
      type: object
      required: [category, priority]
      additionalProperties: false
      properties:
        category: {enum: [billing, bug, security, feature_request]}
        priority: {enum: [low, normal, urgent]}
  snapshot:                    # each reply against its row's gold; reports give accuracy per field
    name: right_labels
