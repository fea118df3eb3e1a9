# German receipts: each output is paired by its file name with a source and a gold file.
# Regression: the cash handed over is taken for the total, and 1.208,90 is read as 1.2089.
task_type: extraction
outputs_glob: outputs/*.json
source_file: receipts/{stem}.txt
locale: de_DE
checks:
  required_fields:
    fields: [merchant, date, total, request_id]
  grounding:
    fields: [merchant, date, total]
    near: {total: [summe]}
  snapshot:
    file: gold/{stem}.json
    ignore: [request_id]
    compare: values            # letter case and the spelling of a number do not count
