- id: gate
  name: gate
  description: Check recorded LLM outputs against their cases.
  entry: gate run
  language: python
  # A changed source, schema or snapshot can fail outputs that did not change, so the whole suite runs.
  pass_filenames: false
  always_run: true
