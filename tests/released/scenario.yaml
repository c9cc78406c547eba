version: 1
name: confirm_order
variables:
  smtp_pass: null
  smtp_user: null
steps:
  # Open the menu Sales > Orders > Quotations
  - open_menu: { path: sale.menu_sale_quotations }
  # Click "New"
  - click_button: { name: new }
  # Save
  - save: {}
    fails: invalid
  # Check that the error contains "Customer"
  - expect: { checks: { error: Customer } }
  # Fill in the form and save it. Customer: "Azure Interior"; Customer Reference: "007: ${not a reference}"; Order Lines: (Product: "[FURN_0269] Office Chair Black"; Quantity: 3)
  - fill_form:
      values:
        partner_id: Azure Interior
        client_order_ref: "007: $${not a reference}"
        order_line: [ { product_id: Office Chair Black, product_uom_qty: 3 } ]
      save: true
    as: order
  # Click "Confirm"
  - click_button: { name: action_confirm }
  # Check that Status is "Sales Order"; that the number of lines in Order Lines is 1
  - expect: { checks: { state: sale, order_line: 1 } }
  # Open a blank form of ir.mail_server
  - open_record: { model: ir.mail_server }
  # Fill in the form. Name: "Relay"; SMTP Server: "mail.example.com"; Username: "ann"; Password: a password
  - fill_form:
      values:
        name: Relay
        smtp_host: mail.example.com
        smtp_user: "${smtp_user}"
        smtp_pass: "${smtp_pass}"
  # Click "Discard all changes"
  - click_button: { name: discard }
  # Open "S00027" (sale.order)
  - open_record: { model: sale.order, res_id: "${order.id}" }
