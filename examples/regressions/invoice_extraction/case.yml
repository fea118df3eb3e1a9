# Three runs of one invoice extraction: valid, grounded, adding up and agreeing with each other.
# Regression: run 2 read 03/04/2025 month first, and run 3 took the subtotal for the total.
task_type: extraction
source_file: invoice.txt
outputs_glob: outputs/*.json
locale: en_GB                  # 03/04/2025 is 3 April
checks:
  json_schema:
    schema_file: schema.json
  regex:
    fields: {invoice_number: '^FS-\d{4}-\d{4}$'}
  grounding:
    fields: [invoice_number, vendor.name, vendor.email, issued, due, items.*.description, items.*.amount, subtotal, vat, total]
    near:                      # the right value, not just one that the invoice has somewhere
      issued: [invoice date]
      due: [payment due]
      total: [amount payable]
  totals:
    - {name: items_add_up, sum: [items.*.amount], equals: subtotal}
    - {name: total_adds_up, sum: [subtotal, vat], equals: total}
  stability:                   # confidence may vary
    fields: [invoice_number, vendor, items, total]
