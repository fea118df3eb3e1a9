# One ticket classified four times through OpenAI's Batch API, gated as the result was downloaded.
name: batch_result
# A batch's failed requests are in a second file. The glob takes both, so that they cannot go unnoticed.
outputs_glob: batch_*.jsonl
envelope: auto
checks:
  json_schema:
    schema:
      type: object
      required: [category, priority]
      additionalProperties: false
      properties:
        category: {enum: [billing, bug, how_to]}
        priority: {enum: [low, normal, high]}
  stability:
    fields: [category, priority]
  limits:
    max: {usage.output_tokens: 40}
