# Summaries of a document. Replace source.txt and outputs/ with your own, then: gate run
task_type: summary
source_file: source.txt        # one source for each output: sources/{stem}.txt
outputs_glob: outputs/*.txt
checks:
  grounding:                   # every number and date is in the source
    numbers_in: [$]
  claims: {}                   # each sentence is supported by the source
  facts:                       # what a summary may not leave out
    expect:
      opening: {extractor: date, expected: 2025-09-12}
      budget: {extractor: money, expected: $84000}
  regex:                       # a reply that was cut off has no full stop
    fields: {$: '[.!?]$'}
  limits:
    max_words: 60
  leaks: {}                    # no contact details, account numbers or keys
  forbidden_phrases: {}
