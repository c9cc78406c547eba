/**
 * What Odoo has renamed between versions, in everyday sales, purchase, stock and invoicing jobs. Each list holds the
 * names of one thing, the newest first. No version is named: a name is replaced only where the Odoo at hand lacks it.
 */

export const MENUS: string[][] = [
  ["Sales > Orders > Quotations", "Sales > Sales > Quotations"],
  ["Sales > Orders > Orders", "Sales > Sales > Sales Orders"],
  ["Sales > Orders > Customers", "Sales > Sales > Customers"],
  ["Sales > Products > Products", "Sales > Catalog > Products", "Sales > Sales > Products"],
  [
    "Sales > To Invoice > Orders to Invoice",
    "Sales > Invoicing > Orders to Invoice",
    "Sales > Invoicing > Sales to Invoice",
  ],
  ["Contacts", "Contacts > Contacts", "Sales > Sales > Customers"],
  ...["Requests for Quotation", "Purchase Orders", "Vendors"].map((name) =>
    ["Purchase > Orders", "Purchase > Purchase", "Purchases > Purchase"].map((above) => `${above} > ${name}`)
  ),
  ["Purchase > Products > Products", "Purchase > Purchase > Products", "Purchases > Purchase > Products"],
  [
    "Inventory > Products > Products",
    "Inventory > Master Data > Products",
    "Inventory > Inventory Control > Products",
    "Warehouse > Products > Products",
  ],
  ["Inventory > Overview", "Inventory > Dashboard", "Warehouse > Operations > All Operations"],
  ["Inventory > Operations > Transfers", "Inventory > Operations > All Transfers"],
  [
    "Invoicing > Customers > Invoices",
    "Invoicing > Sales > Documents > Customer Invoices",
    "Invoicing > Sales > Customer Invoices",
    "Invoicing > Customers > Customer Invoices",
  ],
  [
    "Invoicing > Customers > Credit Notes",
    "Invoicing > Sales > Documents > Customer Credit Notes",
    "Invoicing > Customers > Customer Refunds",
  ],
  ["Invoicing > Customers > Payments", "Invoicing > Sales > Documents > Payments", "Invoicing > Sales > Payments"],
  [
    "Invoicing > Vendors > Bills",
    "Invoicing > Vendors > Vendor Bills",
    "Invoicing > Purchases > Documents > Vendor Bills",
    "Invoicing > Purchases > Vendor Bills",
    "Invoicing > Suppliers > Supplier Invoices",
  ],
  [
    "Invoicing > Vendors > Refunds",
    "Invoicing > Vendors > Refund",
    "Invoicing > Purchases > Documents > Vendor Credit Notes",
    "Invoicing > Suppliers > Supplier Refunds",
  ],
  [
    "Invoicing > Vendors > Payments",
    "Invoicing > Purchases > Documents > Payments",
    "Invoicing > Purchases > Payments",
  ],
];

/** Up to 12, `account.move` is there too and holds journal entries alone. So it is never taken for an invoice. */
export const MODELS: string[][] = [
  ["account.move", "account.invoice"],
  ["account.move.line", "account.invoice.line"],
  ["uom.uom", "product.uom"],
  ["crm.team", "crm.case.section"],
  ["mail.template", "email.template"],
  ["discuss.channel", "mail.channel"],
];

const INVOICE_FIELDS = [
  ["invoice_date", "date_invoice"],
  ["invoice_date_due", "date_due"],
  ["invoice_line_ids", "invoice_line"],
  ["invoice_payment_term_id", "payment_term_id", "payment_term"],
  ["invoice_origin", "origin"],
  ["invoice_user_id", "user_id"],
  ["amount_residual", "residual"],
  ["narration", "comment"],
  ["ref", "reference"],
  ["move_type", "type"],
  ["payment_state", "invoice_payment_state"],
];
const INVOICE_LINE_FIELDS = [
  ["tax_ids", "invoice_line_tax_ids", "invoice_line_tax_id"],
  ["product_uom_id", "uom_id", "uos_id"],
];
const IMAGE = [["image_1920", "image"]];

/** By model. */
export const FIELDS: Record<string, string[][]> = {
  "sale.order": [
    ["payment_term_id", "payment_term"],
    ["fiscal_position_id", "fiscal_position"],
    ["team_id", "section_id"],
    ["commitment_date", "requested_date"],
  ],
  "sale.order.line": [["tax_ids", "tax_id"], ["product_uom_id", "product_uom"]],
  "purchase.order": [["note", "notes"], ["fiscal_position_id", "fiscal_position"]],
  "purchase.order.line": [["tax_ids", "taxes_id"], ["product_uom_id", "product_uom"]],
  "stock.picking": [["move_ids_without_package", "move_ids", "move_lines"], ["scheduled_date", "min_date"]],
  "stock.move": [["quantity", "quantity_done"]],
  "account.move": INVOICE_FIELDS,
  "account.invoice": INVOICE_FIELDS,
  "account.move.line": INVOICE_LINE_FIELDS,
  "account.invoice.line": INVOICE_LINE_FIELDS,
  "product.template": IMAGE,
  "product.product": IMAGE,
  "res.partner": IMAGE,
  "res.users": [["group_ids", "groups_id"]],
};

const INVOICE_BUTTONS = [
  ["action_post", "action_invoice_open", "invoice_open"],
  ["button_cancel", "action_invoice_cancel", "invoice_cancel"],
  ["button_draft", "action_invoice_draft", "action_cancel_draft"],
  ["action_register_payment", "action_invoice_register_payment", "Register Payment", "invoice_pay_customer"],
];
const PAYMENT_BUTTONS = [["action_create_payments", "action_validate_invoice_payment", "post"]];

/** By the model of the form. */
export const BUTTONS: Record<string, string[][]> = {
  "sale.order": [["action_confirm", "action_button_confirm"], ["action_preview_sale_order", "preview_sale_order"]],
  "purchase.order": [["button_confirm", "purchase_confirm"], ["action_create_invoice", "action_view_invoice"]],
  "stock.picking": [
    ["button_validate", "do_new_transfer", "do_enter_transfer_details"],
    ["action_put_in_pack", "put_in_pack"],
  ],
  "account.move": INVOICE_BUTTONS,
  "account.invoice": INVOICE_BUTTONS,
  "account.payment.register": PAYMENT_BUTTONS,
  "account.payment": PAYMENT_BUTTONS,
};

/** Buttons that open a dialog to ask "really?" in some versions, with its model, if any, and the names of its yes. */
export const CONFIRMED_BUTTONS = [
  { model: "sale.order", button: "action_cancel", wizard: "sale.order.cancel", answers: ["ok", "action_cancel"] },
  { model: "stock.picking", button: "button_validate", wizard: "stock.immediate.transfer", answers: ["process"] },
];
