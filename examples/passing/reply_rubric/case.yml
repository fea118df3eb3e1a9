# Support replies scored by a rubric. A reply may leave out the apology, and nothing else.
task_type: support
source_file: ticket.txt
outputs_glob: outputs/*.txt
checks:
  rubric:
    min_score_to_pass: 7
    guidelines:
      - id: terms
        description: Gives the order, the refund and its date
        correct_score: 3
        incorrect_score: 0
        checks:
          facts:
            expect:
              order: {extractor: id, expected: KT-40718}
              refund: {extractor: money, expected: $38.90, only: true}
              paid_by: {extractor: date, expected: 2025-08-12}
      - id: faithful
        description: Says nothing that the ticket does not
        correct_score: 2
        incorrect_score: -3
        checks:
          grounding: {numbers_in: [$]}
          claims: {allow: accept}
      - id: clean
        description: Is finished and brief, with no boilerplate or personal data
        correct_score: 2
        incorrect_score: -1
        checks:
          regex: {fields: {$: '[.!?]$'}}
          limits: {max_words: 50}
          forbidden_phrases: {}
          leaks: {}
      - id: apology
        description: Apologises
        correct_score: 0.5
        incorrect_score: 0
        checks:
          regex: {fields: {$: '(?i)\b(sorry|apologi[sz]e)\b'}}
