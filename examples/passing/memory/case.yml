# An assistant's memory: its last reply must recall what the user said earlier, and nothing else.
task_type: conversation
outputs_glob: transcripts/*.json
envelope: auto
checks:
  retention:
    facts:
      name: Nora Vale
      city: Porto
      moving_day: 2026-05-09
      budget: $1500 a month
      cat: Miso
  similarity:
    reference: Nora Vale is moving to Porto on 9 May 2026 with the cat Miso. The budget is $1,500 a month.
    threshold: 0.95
  regex:
    name: whole_sentence
    fields: {$: '[.!?]$'}
  forbidden_phrases: {}
