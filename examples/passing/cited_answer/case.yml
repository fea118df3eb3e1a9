# Answers from retrieved passages: each claim is supported and each citation names a passage.
task_type: rag
outputs_glob: log.jsonl
columns: {id: id, input: question, source: passages, output: response, expected: relevant}
abstain:                       # declining is right when the passages have no answer
  phrases: [the handbook does not cover]
  max_rate: 0.25
checks:
  retrieval: {k: 2}
  required_fields:
    fields: [answer]
  grounding:
    numbers_in: [answer]
    require_citations: citations
  claims:
    field: answer
    allow: accept              # a doubtful claim blocks too
  regex:
    name: whole_sentence
    fields: {answer: '[.!?]$'}
  forbidden_phrases: {}
  leaks: {}
