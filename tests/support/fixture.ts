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
  product: { name: "Large Desk", price: 1799, cost: 1299 },
  secondProduct: "Cabinet with Doors",
  simpleProduct: { name: "Office Lamp", price: 40 },
  confirm: "action_confirm",
  confirmed: "sale",
  // The buttons that cancel a confirmed order without sending mail.
  cancel: ["action_cancel", "action_cancel"],
  deleteRefusal: /You can not delete a sent quotation or a confirmed sales order/,
  tags: ["Vendor", "Prospects"],
  asCompany: { company_type: "company" },
  contactsRoute: "/web#action=contacts.action_contacts",
  bubble: ".o_tooltip",
  hasTotp: true,
  userGroups: "groups_id",
  portal: { zip: "zipcode", save: "Confirm" },
  exportAll: ["click_button", { name: "export_all" }],
  // The call, after the product's form is open, that shows its cost.
  showCost: ["get_elements", {}],
};
const v17 = {
  ...v16,
  portal: { zip: "zipcode", save: "Save" },
  bubble: ".o_tour_pointer",
  exportAll: ["action_menu", { item: "Export All" }],
};
const v18 = { ...v17, contactsRoute: "/odoo/contacts" };
const v19 = {
  ...v18,
  userGroups: "group_ids",
  portal: { zip: "zip", save: "Save Address" },
  cancel: ["action_cancel", "ok"],
  showCost: ["click_button", { name: "Variants" }],
};

export const F = { 16: v16, 17: v17, 18: v18 }[VERSION] ?? v19;

export const ORDER = {
  partner_id: F.customer,
  order_line: [
    { product_id: F.product.name, product_uom_qty: 3 },
    { product_id: F.secondProduct, product_uom_qty: 2 },
  ],
};
