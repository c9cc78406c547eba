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
  // The buttons that let a cancelled order be deleted.
  beforeDeleting: [],
  deleteRefusal: /You can not delete a sent quotation or a confirmed sales order/,
  tags: ["Vendor", "Prospects"],
  asCompany: { company_type: "company" },
  asPerson: { company_type: "person" },
  contactsRoute: "/web#action=contacts.action_contacts",
  bubble: ".o_tooltip",
  nextRecord: ".o_pager_next",
  // A page that --read-only does not know.
  unlistedPage: "/web/health",
  hasEventPopovers: true,
  // Whether the portal offers to sign and pay with one button.
  signsAndPays: true,
  // The field that confirming an order sets to now.
  confirmationDate: "date_order",
  // Whether a colour is an input. Up to 15 it is picked in a dialog, or is plain text.
  hasColorInput: true,
  hasPercentages: true,
  partnerFloat: "partner_latitude",
  translatesInDialog: true,
  // A product's cost, or another number where that cannot be typed.
  cost: "standard_price",
  // A menu that nobody is shown at first, and its group.
  hiddenMenu: ["CRM > Leads", "Show Lead Menu"],
  stages: "crm.stage",
  // Whether Odoo can tell which company a record out of reach belongs to.
  namesCompany: true,
  testImport: "Test",
  // Whether one list serves for invoices and for bills.
  listsBothKinds: true,
  hasTotp: true,
  seller: "Marc Demo",
  pipeline: "CRM > My Pipeline",
  qualified: "Qualified",
  win: "action_set_won_rainbowman",
  projects: "project.menu_projects",
  discuss: "mail.menu_root_discuss",
  // The lines of a transfer that take the quantity that is done.
  operations: "Operations",
  mailTemplate: "mail.template",
  messageType: "message_type",
  noteSubtype: "Note",
  // The call that makes a message unread for a contact, and the field that then tells of it.
  unread: {
    mark: (mail_message_id, res_partner_id) => ["mail.notification", "create", [{ mail_message_id, res_partner_id }]],
    field: "needaction",
  },
  hasQuickCreateForm: true,
  // Whether a kanban's column shows a total.
  sumsColumns: true,
  hasSettingsSections: true,
  hasDomainEditor: true,
  hasCompanyMenu: true,
  automatesOnchange: true,
  partnerTitle: "Contact",
  orderTitle: "Sales Order",
  paymentTerm: "payment_term_id",
  rulesBindAdmin: true,
  // Whether a refusal names the record rules behind it.
  namesRules: true,
  // A box of the settings whose module is installed, where unticking it uninstalls that at once.
  uninstallingSetting: { model: "res.config.settings", module: "base_import" },
  hasApiKeys: true,
  securityTab: "Account Security",
  // The code of a server action that empties a menu's icon.
  emptyIcon: (id) => `env["ir.ui.menu"].browse(${id}).write({"web_icon_data": False})`,
  hasTours: true,
  // What an addon needs in order to load the tour `task_a`.
  tourManifest: /"web.assets_tests": \["scratch\/static\/tests\/tours\/task_a.js"\]/,
  // Whether a many2one offers to create a record of a name that one has already.
  createsTwins: true,
  // Whether a client action with an unknown tag is an error, and not only a line in the console.
  failsOnUnknownTag: true,
  // Whether a tour that fails names its step by its words, and not by its trigger.
  namesTourSteps: true,
  // Whether an administrator may create a client action.
  makesClientActions: true,
  // Whether the question before a deletion is the browser's own.
  asksNatively: false,
  hasProfiler: true,
  // The most tokens that each of the benchmark's tasks may take with run_steps.
  stepTokens: { A: 450, B: 500, C: 500 },
  // Whether a tracked change is stored as values, and a message's recipients with a status and a reason.
  storesTracking: true,
  tracksDelivery: true,
  // What the list of bills calls their contact.
  vendorLabel: "Vendor",
  // Whether an automation runs for a record that is made within a write to the same model.
  automatesLines: true,
  confirmedAt: "2020-03-04T09:30:00",
  leadTagsField: "tag_ids",
  // A record with a reference to an action.
  reference: { model: "ir.ui.menu", field: "action", values: { active: false } },
  // What a bank account needs beside its number.
  bank: {},
  // The button that makes a pivot of a graph, where that is no view of its own.
  pivotMode: undefined,
  importsWorkbooks: true,
  // Whether an order is delivered through a wizard and invoiced whole, with no quantities on its lines for either.
  hasWorkflows: false,
  // The menu that lists confirmed orders and what it leaves out, where that of the quotations has none.
  orders: undefined,
  // Whether the web client has a route for the names of the databases.
  listsDatabases: true,
  // The dialog of an export: the buttons that choose a field, if none is proposed, and the name of a workbook's format.
  exporting: { choose: [], format: "o_export_format_name", button: "Export" },
  // How many records of ten Odoo says that it has imported.
  imported: 10,
  listsPrices: true,
  // Whether Odoo knows the first column of a file that begins with a byte order mark.
  importsBom: true,
  // The filter of the orders that are confirmed, their states, and a grouping by their date.
  sold: { filter: "Sales Orders", states: ["sale", "done"], byDate: "date_order:year" },
  hasSampleData: true,
  hasCustomGroups: true,
  lowestPriority: "Low",
  priceLabel: "Sales Price",
  // What Odoo makes an emoji of.
  smiley: "8)",
  tracksEmail: true,
  // A model whose records are kept from other companies.
  companyBound: "crm.lead",
  // A value that keeps the product of a confirmed line from being changed.
  lineLock: "product_updatable",
  // Something on a quotation that is for a group alone.
  behindGroup: ["Send PRO-FORMA Invoice", /Pro-forma.*sale\.group_proforma_sales/i],
  // What the file of a printed order is named after, if not its number.
  printName: undefined,
  // The day of a currency's rate, as it is given and as it is stored.
  rateDay: ["2090-03-04", "2090-03-04"],
  userGroups: "groups_id",
  noAccess: null,
  // A right that employees lack, and a menu that it grants.
  right: {
    label: "Purchase",
    other: "Administrator",
    group: "purchase.group_purchase_user",
    menu: "Purchase > Requests for Quotation",
    model: "purchase.order",
  },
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
  choosesAggregates: true,
  hasActivities: true,
  hasActivityView: true,
  // Whether the chatter takes a file that belongs to no message.
  hasChatterFiles: true,
  listTakesLimit: true,
  // Whether the first print asks for the reports' layout.
  asksForLayout: true,
  listTag: "tree",
  cardTemplate: "kanban-box",
  // What the code of a server action raises to refuse.
  userError: "UserError",
  doneQuantity: "quantity_done",
  // The buttons that receive everything.
  receive: ["button_validate", "process"],
  invoice: "Create and View Invoice",
  supplier: "Wood Corner",
  // A product that is in stock, and invoiced as it is delivered.
  stockedProduct: "Large Cabinet",
  // The buttons that bill a purchase, and whether they are those of the list.
  bill: ["action_create_invoice"],
  billsFromList: true,
  importing: ["action_menu", { item: "Import records" }],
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
  editableList: { model: "res.country.state", links: { country_id: "base.be" }, hasCode: true },
  receipts: "stock.all_picking",
  myTasks: "project.menu_project_management",
  storable: { type: "product" },
  // The query with which a vendor acknowledges a purchase order, and the field that it sets.
  acknowledgement: ["confirm=reception", "mail_reception_confirmed"],
  // The context that opens the full composer on a record.
  composerFor: (id) => ({ default_res_id: id }),
  channel: "mail.channel",
  // The method and arguments with which the second of two contacts begins a chat with the first.
  newChat: ([other]) => ["channel_get", [[other]]],
  // The input of a calendar's quick create.
  meetingTitle: "title",
  // The buttons between a guest's address and the payment.
  shop: { toPayment: ["Next"] },
  pos: {
    open: "New Session",
    restaurant: { is_table_management: true },
    floorOf: (id) => ({ pos_config_id: id }),
    tableName: "name",
    // The buttons that lead from the products to the paid orders, and to the count of the cash.
    toPaidOrders: ["Refund"],
    toClosing: ["Close"],
    counted: "Coins / Counted",
  },
  lineProduct: "product_template_id",
  // The code of a server action that shows a contact's user a red notification.
  push: (partner, text) =>
    `env["bus.bus"]._sendone(env["res.partner"].browse(${partner}), "simple_notification", {"type": "danger", "message": "${text}"})`,
  hasProperties: true,
  hasDistributions: true,
  hasSections: true,
  hasPurchaseSections: true,
  // 1234.5 as the list of products shows a price.
  listedPrice: "$ 1,234.50",
  twoUnits: "2.00",
  // The field of a product's vendor line that holds the vendor.
  vendor: "partner_id",
  hasMultiEdit: true,
  hasDashboardTiles: true,
  // Whether a list stops counting at a limit, and whether every record of a search can be selected.
  hasCountLimit: true,
  selectsMatching: true,
  groupsByTags: true,
  switchesCompanyInPage: true,
  hasRecurringRevenue: true,
  hasReplenishment: true,
  image: "image_1920",
  revenue: "expected_revenue",
  leadTags: "crm.tag",
  subtype: "subtype_xmlid",
  preview: "action_preview_sale_order",
  // The model of invoices, its fields for the kind and for the payment, and the buttons that post and pay one.
  invoices: {
    model: "account.move",
    lines: "invoice_line_ids",
    type: "move_type",
    payment: "payment_state",
    post: "action_post",
    posted: "posted",
    date: "invoice_date",
    origin: "invoice_origin",
    // The menu of bills, and the field that fills one from a purchase.
    bills: "Invoicing > Vendors > Bills",
    picker: "purchase_vendor_bill_id",
    pay: ["action_register_payment", "action_create_payments"],
  },
  // The reads that write in this version.
  writingReads: [],
};
const v17 = {
  ...v16,
  // A customer who has an order can no longer change their country.
  portal: { zip: "zipcode", save: "Save", locksCountry: true },
  bubble: ".o_tour_pointer",
  hasPrepayment: true,
  channel: "discuss.channel",
  meetingTitle: "name",
  shop: { toPayment: ["Continue checkout"] },
  pos: {
    ...v16.pos,
    restaurant: {},
    floorOf: (id) => ({ pos_config_ids: [[4, id]] }),
    toClosing: ["bars", "Close Session"],
  },
  // Whether a widget is registered as an object that holds its component, as the tests' own are.
  takesOwnWidgets: true,
  hasHierarchy: true,
  composerFor: (id) => ({ default_res_ids: [id] }),
  doneQuantity: "quantity",
  receive: ["button_validate"],
  invoice: "create_invoices",
  checksDomains: true,
  writesRetypedValues: false,
  exportAll: ["action_menu", { item: "Export All" }],
  receipts: "stock.in_picking",
  myTasks: "project.menu_project_management_my_tasks",
  writingReads: ["line defaults", "provider's journal"],
};
const v18 = {
  ...v17,
  contactsRoute: "/odoo/contacts",
  pos: {
    ...v17.pos,
    open: "Open Register",
    tableName: "table_number",
    toPaidOrders: ["Actions", "Refund"],
    toClosing: ["bars", "Close Register"],
    counted: "Cash Count",
  },
  shop: { toPayment: ["Continue checkout", "Confirm"] },
  listTag: "list",
  timeOff: { ...v16.timeOff, add: "New" },
  hasActionPaths: true,
  invoicesAction: "account.action_move_out_invoice",
  cardTemplate: "card",
  storable: { is_storable: true },
  writingReads: [...v17.writingReads, "breadcrumbs", "shop defaults"],
};
const v19 = {
  ...v18,
  userGroups: "group_ids",
  noAccess: "No",
  timeOff: { add: "New", noAllocation: false },
  hasPosOrders: true,
  newChat: (
    both,
  ) => ["create", [{
    name: "Chat",
    channel_type: "chat",
    channel_member_ids: both.map((partner_id) => [0, 0, { partner_id }]),
  }]],
  shop: { toPayment: ["Confirm", "Confirm"] },
  pos: { ...v18.pos, toPaidOrders: ["Orders", "Active", "Paid"] },
  hasBooleanRadio: true,
  securityTab: "Security",
  uninstallingSetting: undefined,
  textsOfDelivery: "stock_text_confirmation",
  portal: { zip: "zip", save: "Save Address" },
  cancel: ["action_cancel", "ok"],
  showCost: ["click_button", { name: "Variants" }],
  acknowledgement: ["acknowledge=True", "acknowledged"],
  writingReads: [...v18.writingReads, "recipients"],
};

const v15 = {
  ...v16,
  stepTokens: { A: 450, B: 500, C: 1200 },
  // The configurator is an addon of its own.
  hasConfigurator: false,
  lineProduct: "product_id",
  cancel: ["action_cancel"],
  hasProperties: false,
  hasDistributions: false,
  hasCountLimit: false,
  // Whether only an administrator may read what a model is called.
  hidesModelTitles: true,
  // Whether a user is sent the parts of a view that are for other groups.
  keepsGroupsInViews: true,
  writesRetypedValues: false,
  vendor: "name",
  hasColorInput: false,
  preview: "preview_sale_order",
};
const v14 = {
  ...v15,
  hasProfiler: false,
  createsTwins: false,
  failsOnUnknownTag: false,
  tourManifest: /inherit_id="web.assets_\w+".*src="\/scratch\/static\/tests\/tours\/task_a.js"/,
  savesOnLeave: false,
  hidesModelTitles: false,
  // Whether a view loses every trace of a field that is for another group.
  dropsFieldsOfGroups: true,
  popoverLacksLocation: true,
  totpOpener: "totp_enable_wizard",
  html: { model: "project.task", field: "description", links: { project_id: "project.project_project_1" } },
  groupsByTags: false,
  // The fields of a range, where a project's form has none.
  rangeOfDates: `<field name="date_start" widget="daterange" options="{'related_end_date': 'date'}"/>
    <field name="date" widget="daterange" options="{'related_start_date': 'date_start'}"/>`,
  unlistedPage: "/web/reset_password",
  push: (partner, text) =>
    `env["bus.bus"].sendone((env.cr.dbname, "res.partner", ${partner}), {"type": "simple_notification", "warning": True, "title": "", "message": "${text}"})`,
};
const v13 = {
  ...v14,
  hasTotp: false,
  hasApiKeys: false,
  listedPrice: "1,234.50",
  // What a line of a purchase needs beside its product.
  purchaseLine: { date_planned: "2031-03-04 09:30:00", product_uom: 1 },
  // What an activity needs beside its summary.
  plainActivity: { activity_type_id: "Email" },
  hasSampleData: false,
  userError: "Warning",
  selectsMatching: false,
  hasDashboardTiles: false,
  hasRecurringRevenue: false,
  hasReplenishment: false,
  hasPlainContactList: true,
  cost: "volume",
  acknowledgement: undefined,
  bill: ["action_view_invoice"],
  billsFromList: false,
  importing: ["click_button", { name: "Import" }],
  twoUnits: "2.000",
  revenue: "planned_revenue",
  leadTags: "crm.lead.tag",
  subtype: "subtype",
  products: "Inventory > Master Data > Products",
  invoices: { ...v16.invoices, type: "type", payment: "invoice_payment_state", pay: ["Register Payment", "post"] },
};
const v12 = {
  ...v13,
  namesTourSteps: false,
  makesClientActions: false,
  optionalColumn: undefined,
  warnsOfStock: true,
  unlistedPage: "/web/dbredirect",
  exporting: { ...v16.exporting, choose: ["Name", "Add"], workbook: "Excel", button: "Export To File" },
  exportAll: undefined,
  hasMultiEdit: false,
  push: undefined,
  image: "image",
  listsBothKinds: false,
  hiddenMenu: ["crm.menu_crm_leads", "Show Lead Menu"],
  namesCompany: false,
  testImport: "Test Import",
  cost: v16.cost,
  partnerFloat: "credit_limit",
  translatesInDialog: false,
  confirmationDate: "confirmation_date",
  right: { ...v16.right, label: "Purchases", other: "Manager" },
  hasEventPopovers: false,
  signsAndPays: false,
  invoice: "Create and View Invoices",
  namesRules: false,
  editableList: { model: "ir.model.access", links: { model_id: "base.model_res_country" } },
  hasPurchaseSections: false,
  orderTitle: "Sale Order",
  textsOfDelivery: undefined,
  datetime: "date_order",
  invoices: {
    model: "account.invoice",
    lines: "invoice_line_ids",
    type: "type",
    payment: "state",
    post: "action_invoice_open",
    posted: "open",
    date: "date_invoice",
    origin: "origin",
    bills: "account.menu_action_invoice_tree2",
    picker: "vendor_bill_purchase_id",
    pay: ["Register Payment", "action_validate_invoice_payment"],
  },
};
const v11 = {
  ...v12,
  tracksDelivery: false,
  customer: "Agrolait",
  misspeltCustomer: "Agrolaid",
  otherCustomer: "Camptocamp",
  product: { name: "iPad Mini", price: 320 },
  secondProduct: "Apple Wireless Keyboard",
  simpleProduct: { name: "Mouse, Optical", price: 14 },
  hasSections: false,
  tracksEmail: false,
  billsWhatIsReceived: true,
  importsBom: false,
  preview: undefined,
  portal: { ...v16.portal, hasLinesAsText: true },
  operations: "move_lines",
  bill: ["action_view_invoice", "new"],
  imported: "the file's",
  invoices: { ...v12.invoices, picker: "purchase_id" },
  rulesBindAdmin: false,
  companyBound: "project.task",
  tags: ["Gold", "Prospect"],
  deleteRefusal: /You can not delete a sent quotation or a sales order/,
  orderTitle: "Quotation",
  smiley: ":)",
  sold: { filter: "Sales", states: ["sale", "done"], byDate: "Order Month" },
  lowestPriority: "Normal",
  myTasks: "project.menu_action_view_task",
  supplier: "ASUSTeK",
  hasPercentages: false,
  stockedProduct: "Graphics Card",
  choosesAggregates: false,
  hasActivityView: false,
  hasChatterFiles: false,
  asksForLayout: false,
  seller: "Demo User",
  hasQuickCreateForm: false,
  discuss: "mail.mail_channel_menu_root_chat",
  pipeline: "crm.menu_crm_opportunities",
  datetime: "date_order",
};

const v10 = {
  ...v11,
  asksNatively: true,
  quotations: "Sales > Sales > Quotations",
  win: "action_set_won",
  operations: "Operations",
  sumsColumns: false,
  hasSettingsSections: false,
  hasDomainEditor: false,
  receive: ["do_new_transfer", "process"],
  doneQuantity: "qty_done",
  right: { ...v12.right, menu: "Purchases > Requests for Quotation" },
  products: "Inventory > Inventory Control > Products",
  settings: "Sales > Configuration > Settings",
  bubble: undefined,
  hasActivities: false,
  partnerTitle: "Partner",
  uninstallingSetting: { model: "base.config.settings", module: "base_import" },
  portal: undefined,
  smiley: undefined,
  lineLock: "procurement_ids",
  behindGroup: ["Invoice Address", /sale\.group_delivery_invoice_address/],
  printName: "Quotation",
  priceLabel: "Sale Price",
  rateDay: ["2090-03-04T12:00:00Z", "2090-03-04 12:00:00"],
  orderTitle: "Sales Order",
  testImport: "Validate",
  invoices: { ...v11.invoices, pay: ["Register Payment", "post"], journal: "Bank" },
  orderReport: "sale.report_sale_order",
  smallModule: "subscription",
};
const v9 = {
  ...v10,
  hasTours: false,
  // The composer of a lead opens on the first kind of activity.
  noteSubtype: "Email",
  listsPrices: false,
  // Whether a graph takes a grouping only once it is open.
  groupsOpenGraphsOnly: true,
  confirmationDate: undefined,
  statusLabels: { draft: "Quotation", confirmed: "Sale Order" },
  orders: { menu: "Sales > Sales > Sales Orders", domain: [["state", "not in", ["draft", "sent", "cancel"]]] },
  beforeDeleting: ["action_draft"],
  receipts: undefined,
  listsDatabases: false,
  contactsRoute: "/web#action=base.action_partner_form",
  exporting: { ...v11.exporting, format: "export_format" },
  listedPrice: "$ 1,234.50",
  datetime: "requested_date",
  deleteRefusal: /You can only delete draft quotations/,
  qualified: "Qualification",
  hasCompanyMenu: false,
  unread: {
    mark: (id, partner) => ["mail.message", "write", [[id], { needaction_partner_ids: [[4, partner]] }]],
    field: "needaction",
  },
  invoices: { ...v10.invoices, post: "invoice_open" },
  salesGroup: "base.group_sale_salesman",
  nextRecord: "[data-pager-action=next], .oe-pager-buttons .fa-chevron-right",
};
const v8 = {
  ...v9,
  storesTracking: false,
  contacts: "Sales > Sales > Customers",
  win: "case_mark_won",
  discuss: undefined,
  automatesOnchange: false,
  mailTemplate: "email.template",
  messageType: "type",
  noteSubtype: undefined,
  leadTags: "crm.case.categ",
  unread: {
    mark: (message_id, partner_id) => ["mail.notification", "create", [{ message_id, partner_id }]],
    field: "to_read",
  },
  products: "Warehouse > Products > Products",
  settings: "Settings > Configuration > Sales",
  confirm: "action_button_confirm",
  confirmed: "manual",
  confirmationDate: "date_confirm",
  statusLabels: { draft: "Draft Quotation", confirmed: "Sale to Invoice" },
  deleteRefusal: /In order to delete a confirmed sales order, you must cancel it before/,
  asCompany: { is_company: true },
  asPerson: { is_company: false },
  paymentTerm: "payment_term",
  invoices: { ...v12.invoices, lines: "invoice_line", post: "invoice_open", links: { account_id: "account.a_recv" } },
  showCost: ["get_elements", { scope: "Procurements" }],
  html: { model: "email.template", field: "body_html", links: { model_id: "base.model_res_partner" }, isRaw: true },
  radio: { notify_email: "none" },
  printName: "report_saleorder",
  hasCustomGroups: false,
  // The status bar of a lead has the stages of its team alone.
  team: { links: { section_id: "sales_team.section_sales_department" } },
  vendorLabel: "Customer",
  automatesLines: false,
  confirmedAt: "2020-03-04",
  leadTagsField: "categ_ids",
  reference: { model: "ir.actions.server", field: "ref_object", links: { model_id: "base.model_res_partner" } },
  bank: { state: "bank" },
  pivotMode: "Table Mode",
  importsWorkbooks: false,
  hasWorkflows: true,
  beforeDeleting: [],
  listsDatabases: true,
  listedPrice: "1234.50",
  datetime: "date_order",
  sold: { ...v11.sold, states: ["manual", "progress"] },
  lowestPriority: "Very Low",
  lineLock: "state",
  date: { model: "res.partner", field: "date" },
  stages: "crm.case.stage",
  hiddenMenu: ["product.menu_product_uom_form_action", "Units of Measure"],
  cursor: "cr",
  listTakesLimit: false,
  emptyIcon: (id) => `cr.execute("UPDATE ir_ui_menu SET web_icon_data = NULL WHERE id = ${id}")`,
};

const FIXTURES = {
  8: v8,
  9: v9,
  10: v10,
  11: v11,
  12: v12,
  13: v13,
  14: v14,
  15: v15,
  16: v16,
  17: v17,
  18: v18,
  19: v19,
};

export const F = FIXTURES[VERSION];
if (!F) throw new Error(`There is no fixture for Odoo ${VERSION}. Add one to tests/support/fixture.ts.`);

export const ORDER = {
  partner_id: F.customer,
  order_line: [
    { product_id: F.product.name, product_uom_qty: 3 },
    { product_id: F.secondProduct, product_uom_qty: 2 },
  ],
};
