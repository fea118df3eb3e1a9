# Fields extracted from a customer's email.
source_file: email.txt
outputs_glob: outputs/*.json
checks:
  required_fields:
    fields: [order_id, product, quantity, deliver_by, total]
  regex:
    fields: {order_id: '^PO-\d{5}$'}
  grounding:
    fields: [order_id, product, quantity, deliver_by, total]
    near: {total: [total]}
