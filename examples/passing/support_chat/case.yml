# A gym's support bot: each reply has the member's own plan, price and date, and says what the approved answer says.
task_type: chat
outputs_glob: chats.jsonl
columns: {id: id, input: question, output: reply, expected: approved}
checks:
  facts:
    expect:
      price: {extractor: money, expected_from: account.price, only: true}
      day: {extractor: date, expected_from: account.day, only: true}
      plan:
        extractor: categorical
        expected_from: account.plan
        only: true
        patterns: {gold: [top tier], basic: [starter]}
  leaks: {}
  similarity:
    threshold: 0.9
    synonyms: {gold plan: [top tier], basic: [starter]}
  regex:
    name: whole_sentence
    fields: {$: '[.!?]$'}
  forbidden_phrases: {}
  language: {expect: en}
