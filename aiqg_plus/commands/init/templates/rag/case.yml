# Answers from retrieved passages. Replace log.jsonl with your own log, then: gate run
task_type: rag
outputs_glob: log.jsonl
columns:                       # where a row keeps each part
  id: id
  input: question
  source: passages
  output: response
abstain:                       # declining is fine, up to a point
  phrases: [the documents do not say]
  max_rate: 0.25
checks:
  required_fields:
    fields: [answer]
  grounding:
    numbers_in: [answer]
    require_citations: citations   # each names a retrieved passage
  claims:                      # each sentence is supported by the passages
    field: answer
  regex:                       # a reply that was cut off has no full stop
    fields: {answer: '[.!?]$'}
  forbidden_phrases: {}
