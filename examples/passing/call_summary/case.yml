# Summaries of a support call: the agreed facts are there, nothing is invented, and no phone number leaks.
task_type: summary
source_file: transcript.txt
outputs_glob: outputs/*.txt
checks:
  facts:
    expect:
      order: {extractor: id, expected: ORD-58213}
      refund: {extractor: money, expected: $46.50}
      delivery: {extractor: date, expected: 2025-06-19}
      no_phone: {extractor: phone, absent: true}
  grounding:
    numbers_in: [$]
  claims: {}
  regex:
    name: whole_sentence
    fields: {$: '[.!?]$'}
  limits:
    max_words: 60
  forbidden_phrases: {}
  leaks: {kinds: [email, card, iban, ssn, secret]}
