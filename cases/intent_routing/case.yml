# A router's labels, against the right ones.
outputs_glob: routes.csv
columns: {id: id, input: message, output: predicted, expected: gold}
checks:
  expected_response: {}
