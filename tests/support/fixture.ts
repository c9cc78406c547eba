// What differs between the versions' demo data and screens. The tests themselves are the same for all.
import { VERSION } from "./odoo.ts";

const v16 = {
  quotations: "Sales > Orders > Quotations",
  contacts: "Contacts",
  products: "Inventory > Products > Products",
  settings: "Settings > General Settings",
  customer: "Azure Interior",
  misspeltCustomer: "Azure Interiour",
  otherCustomer: "Gemini Furniture",
  product: { name: "Large Desk", price: 1799 },
  secondProduct: "Cabinet with Doors",
  simpleProduct: { name: "Office Lamp", price: 40 },
  confirm: "action_confirm",
  confirmed: "sale",
  statusLabels: { draft: "Quotation", confirmed: "Sales Order" },
  // The buttons that cancel a confirmed order without sending mail.
  cancel: ["action_cancel", "action_cancel"],
  deleteRefusal: /You can not delete a sent quotation or a confirmed sales order/,
  tags: ["Vendor", "Prospects"],
  asCompany: { company_type: "company" },
  contactsRoute: "/web#action=contacts.action_contacts",
  bubble: ".o_tooltip",
  nextRecord: ".o_pager_next",
  hasTotp: true,
  partnerTitle: "Contact",
  rulesBindAdmin: true,
  // A box of the settings whose module is installed, where unticking it uninstalls that at once.
  uninstallingSetting: { model: "res.config.settings", module: "base_import" },
  hasApiKeys: true,
  securityTab: "Account Security",
  // The code of a server action that empties a menu's icon.
  emptyIcon: (id) => `env["ir.ui.menu"].browse(${id}).write({"web_icon_data": False})`,
  hasTours: true,
  userGroups: "groups_id",
  noAccess: null,
  portal: { zip: "zipcode", save: "Confirm" },
  exportAll: ["click_button", { name: "export_all" }],
  // The call that shows a product's cost, where its form does not open on it.
  showCost: undefined,
  radio: { company_type: "company" },
  html: { model: "res.partner", field: "comment" },
  date: { model: "sale.order", field: "validity_date" },
  datetime: "commitment_date",
  productBoolean: "purchase_ok",
  optionalColumn: "customer_lead",
  hasConfigurator: true,
  savesOnLeave: true,
  // Whether list_view, chatter, explain and the rarer widgets work.
  isComplete: true,
  listTag: "tree",
  cardTemplate: "kanban-box",
  // What the code of a server action raises to refuse.
  userError: "UserError",
  doneQuantity: "quantity_done",
  // The buttons that receive everything.
  receive: ["button_validate", "process"],
  invoice: "Create and View Invoice",
  textsOfDelivery: "stock_move_sms_validation",
  checksDomains: false,
  orderReport: "sale.action_report_saleorder",
  invoicesAction: "account.action_move_out_invoice_type",
  apps: ["Sales", "CRM", "Invoicing", "Purchase", "Inventory", "Project", "Contacts"],
  salesGroup: "sales_team.group_sale_salesman",
  // The database cursor in the code of a server action.
  cursor: "env.cr",
  smallModule: "base_sparse_field",
  // The button that asks for time off, and what makes a type of it need no allocation.
  timeOff: { add: "New Time Off", noAllocation: "no" },
  // Whether a value that is typed over itself is written all the same.
  writesRetypedValues: true,
  newLeave: "New Time Off",
  needsNoAllocation: "no",
  editableList: { model: "res.country.state", links: { country_id: "base.be" }, hasCode: true },
};
const v17 = {
  ...v16,
  // A customer who has an order can no longer change their country.
  portal: { zip: "zipcode", save: "Save", locksCountry: true },
  bubble: ".o_tour_pointer",
  hasPrepayment: true,
  doneQuantity: "quantity",
  receive: ["button_validate"],
  invoice: "create_invoices",
  checksDomains: true,
  writesRetypedValues: false,
  exportAll: ["action_menu", { item: "Export All" }],
};
const v18 = {
  ...v17,
  contactsRoute: "/odoo/contacts",
  invoicesAction: "account.action_move_out_invoice",
  listTag: "list",
  hasActionPaths: true,
  cardTemplate: "card",
};
const v19 = {
  ...v18,
  userGroups: "group_ids",
  noAccess: "No",
  timeOff: { add: "New", noAllocation: false },
  newLeave: "New",
  needsNoAllocation: false,
  securityTab: "Security",
  uninstallingSetting: undefined,
  textsOfDelivery: "stock_text_confirmation",
  portal: { zip: "zip", save: "Save Address" },
  cancel: ["action_cancel", "ok"],
  showCost: ["click_button", { name: "Variants" }],
};

const v8 = {
  ...v16,
  quotations: "Sales > Sales > Quotations",
  contacts: "Sales > Sales > Customers",
  products: "Warehouse > Products > Products",
  settings: "Settings > Configuration > Sales",
  customer: "Agrolait",
  misspeltCustomer: "Agrolaid",
  otherCustomer: "Camptocamp",
  product: { name: "iPad Mini", price: 320 },
  secondProduct: "Apple Wireless Keyboard",
  simpleProduct: { name: "Mouse, Optical", price: 14 },
  confirm: "action_button_confirm",
  confirmed: "manual",
  statusLabels: { draft: "Draft Quotation", confirmed: "Sale to Invoice" },
  cancel: ["action_cancel"],
  deleteRefusal: /In order to delete a confirmed sales order, you must cancel it before/,
  tags: ["Gold", "Prospect"],
  asCompany: { is_company: true },
  bubble: undefined,
  nextRecord: "[data-pager-action=next]",
  hasTotp: false,
  partnerTitle: "Partner",
  rulesBindAdmin: false,
  uninstallingSetting: { model: "base.config.settings", module: "base_import" },
  hasApiKeys: false,
  emptyIcon: (id) => `cr.execute("UPDATE ir_ui_menu SET web_icon_data = NULL WHERE id = ${id}")`,
  hasTours: false,
  portal: undefined,
  exportAll: undefined,
  showCost: ["get_elements", { scope: "Procurements" }],
  radio: { notify_email: "none" },
  html: { model: "email.template", field: "body_html", links: { model_id: "base.model_res_partner" } },
  date: { model: "res.partner", field: "date" },
  datetime: "date_order",
  productBoolean: "active",
  optionalColumn: undefined,
  hasConfigurator: false,
  warnsOfStock: true,
  orderReport: "sale.report_sale_order",
  apps: ["Sales", "Invoicing", "Inventory", "Contacts"],
  salesGroup: "base.group_sale_salesman",
  cursor: "cr",
  smallModule: "subscription",
  userError: "Warning",
  savesOnLeave: false,
  isComplete: false,
  editableList: { model: "ir.model.access", links: { model_id: "base.model_res_country" } },
};

const FIXTURES = { 8: v8, 16: v16, 17: v17, 18: v18, 19: v19 };

export const F = FIXTURES[VERSION];
if (!F) throw new Error(`There is no fixture for Odoo ${VERSION}. Add one to tests/support/fixture.ts.`);

export const ORDER = {
  partner_id: F.customer,
  order_line: [
    { product_id: F.product.name, product_uom_qty: 3 },
    { product_id: F.secondProduct, product_uom_qty: 2 },
  ],
};
