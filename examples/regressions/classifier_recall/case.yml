# A ticket classifier, gated on the recall of each class, so that a rare class cannot hide in a good average.
# Regression: 17 of 18 tickets are still right, but half of the fraud reports are filed as routine.
task_type: classification
outputs_glob: predictions.csv
columns: {id: ticket, input: text, output: predicted, expected: gold}
checks:
  expected_response:
    - name: recall
      per: gold
      min_pass_rate: 0.9
    - name: known_label
      one_of: [routine, outage, fraud]
