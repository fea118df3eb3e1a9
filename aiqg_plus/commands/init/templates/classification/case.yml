# Labels against the right answers. Replace labels.csv with your own log, then: gate run
task_type: classification
outputs_glob: labels.csv
columns:                       # where a row keeps each part
  id: id
  input: message
  output: predicted
  expected: gold
checks:
  expected_response:
    min_pass_rate: 0.9         # accuracy
    per: gold                  # of each class, so that a rare one cannot hide
