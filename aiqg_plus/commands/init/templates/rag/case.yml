# Answers from retrieved passages. Replace log.jsonl with your own log, then: gate run
task_type: rag
outputs_glob: log.jsonl
columns:                       # where a row keeps each part
  id: id
  input: question
  source: passages
  output: answer               # Markdown, with citations such as [1]
abstain:                       # declining is fine, up to a point
  phrases: [the documents do not say]
  max_rate: 0.35
checks:
  claims: {}                   # no claim is invented, contradicted, or cited to the wrong passage
  grounding:
    quotes_in: [$]             # quotations are word for word
    require_citations: $       # each citation names a retrieved passage
  regex:                       # a reply that was cut off ends in no full stop, citation, list or table
    fields: {$: '([.!?\]|]|\n[-*] .*)\s*$'}
  leaks: {}                    # no contact details, account numbers or keys
  forbidden_phrases: {}
