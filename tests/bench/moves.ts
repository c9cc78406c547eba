// The three tasks as gestures, for those who know nothing of Odoo. Each knows beforehand where to go.
// `css` with `text` names a target for Playwright and the floor, and `shown` its line in an accessibility snapshot.
// `after` is what the floor waits for first, and `changed` a word that the snapshot has only once Odoo is that far.
import { F, ORDER } from "../support/fixture.ts";
import { VERSION } from "../support/odoo.ts";

const isLatest = VERSION >= 19;
const EDITED = ".o_selected_row";
const PRODUCT = `${EDITED} :is([name=product_template_id], [name=product_id]) input`;
const SUGGESTION = ".o-autocomplete--dropdown-item:not(.o_m2o_dropdown_option)";

export const app = (name, xmlid) => [
  { css: ".o_navbar_apps_menu button", shown: /button .*Home Menu/ },
  { css: `.o_app[data-menu-xmlid="${xmlid}"]`, shown: new RegExp(`menuitem "${name}"`) },
];

const CONFIGURATOR = [
  { css: ".modal-footer .btn-primary", shown: /button "(Confirm|Add)"/, within: /dialog/ },
  // It ends the editing of the line.
  {
    css: ".o_data_row [name=product_uom_qty]",
    shown: /"1.00"/,
    after: { css: ".o_data_row:not(.o_selected_row)", text: "Wood" },
    changed: "(Wood)",
  },
];

const line = ({ product_id: name, product_uom_qty: quantity }, index) => [
  { css: ".o_field_x2many_list_row_add a", text: "Add a product", shown: /(button|link) "Add a product"/ },
  { css: `.o_data_row:nth-child(${index + 1})${PRODUCT}`, type: name, shown: /(combobox|textbox).* focused/ },
  { css: SUGGESTION, text: name, shown: new RegExp(`(option|link) ".*${name}[^"\\\\]*"`), changed: `Create "${name}` },
  ...isLatest && !index ? CONFIGURATOR : [],
  {
    css: `${EDITED} [name=product_uom_qty] input`,
    type: String(quantity),
    shown: /textbox.* value="1.00"/,
    after: { css: `${EDITED} [name=price_subtotal]`, text: "[1-9]" },
    changed: ["1,799.00", "140.00"][index],
  },
];

const remove = [
  { css: ".o_cp_action_menus button:has(.fa-cog)", shown: /button ".*Action/ },
  { css: ".dropdown-item", text: "Delete", shown: /menuitem ".*Delete"/ },
  { css: ".modal-footer .btn-primary", shown: /button "(Ok|Delete)"/i, within: /dialog/ },
];

export const MOVES = {
  A: [
    ...app("Sales", "sale.sale_menu_root"),
    {
      css: ".o_list_button_add",
      shown: /button "(New|NEW)"/,
      after: { css: "th[data-name=amount_total]" },
      changed: "My Quotations",
    },
    { css: "[name=partner_id] input", type: F.customer, shown: /(combobox|textbox) "Customer/, changed: "Order Lines" },
    {
      css: SUGGESTION,
      text: F.customer,
      shown: new RegExp(`(option|link) "${F.customer}`),
      changed: `Create "${F.customer}`,
    },
    ...ORDER.order_line.flatMap(line),
    { css: "button[name=action_confirm]", shown: /button "Confirm"/i },
    { read: "h1", after: { css: ".o_statusbar_buttons button", text: "Create Invoice" }, changed: "Create Invoice" },
  ],
  B: [
    ...remove,
    { read: ".modal-body", after: { css: ".modal-body", text: "You can not" }, changed: "You can not" },
    {
      css: ".modal-footer .btn-primary",
      text: VERSION > 16 ? "Close" : "Ok",
      shown: /button "(Ok|Close)"/i,
      within: /dialog/,
    },
    { css: ".o_statusbar_buttons button[name=action_cancel]", shown: /button "Cancel"/i },
    isLatest ? remove[2] : {
      css: ".modal-footer button[name=action_cancel]",
      shown: /button "Cancel"/i,
      within: /dialog/,
    },
    { ...remove[0], after: { css: "button[name=action_draft]" }, changed: "Set to Quotation" },
    ...remove.slice(1),
  ],
  C: [
    ...app("Inventory", "stock.menu_stock_root"),
    { css: '[data-menu-xmlid="stock.menu_stock_inventory_control"]', shown: /button "Products"/, changed: "Receipts" },
    { css: '[data-menu-xmlid="stock.menu_product_variant_config_stock"]', shown: /menuitem "Products"/ },
    { css: ".o_kanban_record", text: F.product.name, shown: new RegExp(`"${F.product.name}"`) },
    ...isLatest
      ? [
        { css: ".oe_stat_button", text: "Variants", shown: /button ".*\d Variants/ },
        {
          read: ".o_list_table:has(th[data-name=standard_price])",
          after: { css: "th[data-name=standard_price]" },
          changed: "Product Variants",
        },
      ]
      : [{ read: ".o_form_sheet", after: { css: "[name=list_price]" }, changed: "Sales Price" }],
  ],
};
