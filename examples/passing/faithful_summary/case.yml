# Summaries of a meeting's minutes. Each sentence must follow from the minutes, and none may leave out the roof.
task_type: summary
source_file: minutes.txt
outputs_glob: outputs/*.md
checks:
  claims: {}
  facts:
    expect:
      roof_cost: {extractor: money, expected: $48200}
      start: {extractor: date, expected: 2025-10-06}
  regex: {fields: {$: '[.!?]$'}}
  limits: {max_words: 70}
  forbidden_phrases: {}
  leaks: {}
