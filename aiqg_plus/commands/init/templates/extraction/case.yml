# Fields extracted from a document. Replace source.txt and outputs/ with your own, then: gate run
task_type: extraction
source_file: source.txt        # one source for each output: sources/{stem}.txt
outputs_glob: outputs/*.json
checks:
  json_schema:
    schema:
      type: object
      properties:
        invoice_number: {type: string}
        vendor: {type: string}
        issued: {type: string, format: date}
        total: {type: number}
  required_fields:
    fields: [invoice_number, vendor, issued, total]
  regex:
    fields: {invoice_number: '^INV-\d{4}$'}
  grounding:                   # each value is in the source, however it is spelled there
    fields: [invoice_number, vendor, issued, total]
    near: {total: [total due]}
  forbidden_phrases: {}        # "as an AI language model" and the like
