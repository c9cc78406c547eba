/** How a view's widgets write values. This runs in the driver. */
import type { Column, Row, Total } from "../src/core/cards.ts";
import { dictionaryOf, type XmlElement } from "./arch.ts";

/** What `fields_get` says of a field's format. */
interface FieldFormat {
  type: string;
  currency_field?: string;
  model_field?: string;
  digits?: [number, number];
  min_display_digits?: number;
}

/** A widget that extends one of Odoo's own is, by custom, named after it. */
const WIDGETS: [widget: RegExp, types: string[], format: Column["format"]][] = [
  [/percentage/, ["float"], "percentage"],
  [/progressbar|percentpie/, ["float", "integer"], "progress"],
  [/float_time|timesheet_(duration_)?uom|mrp_timer/, ["float"], "duration"],
  [/^date$|remaining_days/, ["datetime"], "date"],
  [/priority|favorite/, ["selection", "boolean"], "stars"],
  [/badge|statusbar|(label|state)_selection/, ["selection", "many2one", "char"], "badge"],
];

/** Odoo shows this many decimals of a number that only has a least number of them. */
const MOST_DECIMALS = 6;

/** `currency_field` is the field that the widget would look for, whether or not the model has it. */
export function formatOf(field: FieldFormat, element?: XmlElement): Partial<Column> {
  const { widget = "", digits: own } = element?.attributes ?? {};
  const options = element ? dictionaryOf(element, "options") : {};
  const isMoney = field.type === "monetary" && !widget.startsWith("float") || widget.startsWith("monetary");
  const digits = own?.match(/\d+/g) ?? options.digits as number[] | undefined ?? field.digits;
  const least = field.min_display_digits || undefined;
  const hasOwnDecimals = !isMoney || Boolean(options.field_digits);
  // A progress bar with a maximum of its own shows no percentage.
  const [, , format] = WIDGETS.find(([name, types]) => name.test(widget) && types.includes(field.type)) ?? [];
  const isPlain = options.enable_formatting === false || options.format === false;
  return {
    model_field: field.model_field,
    format: isPlain ? "plain" : typeof options.max_value === "string" ? undefined : format,
    currency_field: isMoney ? String(options.currency_field ?? field.currency_field ?? "currency_id") : undefined,
    ...hasOwnDecimals && { decimals: digits ? Number(digits[1]) : least && MOST_DECIMALS, least_decimals: least },
    ...(options.hide_trailing_zeros || widget.includes("without_trailing_zeros")) && { least_decimals: 0 },
    ...options.show_time === false && { format: "date" },
    ...typeof options.factor === "number" && { factor: options.factor },
  };
}

/** Whether an x2many field of a form is drawn as a list or as cards, and not as tags or check boxes. */
export const showsLines = (type: string, { attributes: { widget = "" } }: XmlElement): boolean =>
  type === "one2many"
    ? !/tags|buttons/.test(widget)
    : type === "many2many" && /^$|^many2many$|one2many|kanban/.test(widget);

/** Whether a column is the text that describes a line. */
export const isDescription = (type: string, { attributes: { widget = "" } }: XmlElement): boolean =>
  type === "text" || widget.endsWith("_text");

/** The fields that say which record a row is, if a list has one of them. */
export const NAME_FIELDS = ["display_name", "complete_name", "name"];

/**
 * The field that tells the kinds of record in one model apart: invoices from bills. Each kind has an action with
 * `contextOf` it, on which the list's columns depend.
 */
export const KINDS = {
  /** Odoo 13 has the second. */
  fieldsOf: (model: string): string[] => model === "account.move" ? ["move_type", "type"] : ["move_type"],
  contextOf: (kind: unknown): object => ({ default_move_type: kind, default_type: kind }),
};

/** The lines that are a section or a note: `flag` tells them from the others, and `text` has their words. */
export const HEADING_LINES: { flag: string; text: string; kindOf(value: unknown): "section" | "note" | undefined }[] = [
  {
    flag: "display_type",
    text: "name",
    kindOf: (value) => value === "line_note" ? "note" : /^line_(sub)?section$/.test(`${value}`) ? "section" : undefined,
  },
  { flag: "is_page", text: "title", kindOf: (value) => value ? "section" : undefined },
];

/** The value of the tax totals widget. The first name of each pair is that of 16 and 17. */
interface TaxTotals {
  subtotals?: { name: string; amount?: number; base_amount_currency?: number; tax_groups?: TaxGroup[] }[];
  groups_by_subtotal?: Record<string, { tax_group_name: string; tax_group_amount: number }[]>;
  rounding_amount?: number;
  cash_rounding_base_amount_currency?: number;
  amount_total?: number;
  total_amount_currency?: number;
}

interface TaxGroup {
  group_name: string;
  tax_amount_currency: number;
}

/** The block of amounts below the lines of an order or an invoice. It stands for the fields in `amounts`, the total last. */
export const TAX_TOTALS = {
  widget: "account-tax-totals-field",
  amounts: ["amount_untaxed", "amount_tax", "amount_total"],
  linesOf(value: Row[string], totalLabel: string): Pick<Total, "label" | "amount">[] {
    if (!value) return [];
    // Odoo 15 has them as text.
    const totals: TaxTotals = typeof value === "string" ? JSON.parse(value) : value;
    const rounding = totals.rounding_amount ?? totals.cash_rounding_base_amount_currency;
    return [
      ...(totals.subtotals ?? []).flatMap(({ name, amount, base_amount_currency, tax_groups = [] }) => [
        { label: name, amount: amount ?? base_amount_currency ?? 0 },
        ...(totals.groups_by_subtotal?.[name] ?? [])
          .map((group) => ({ label: group.tax_group_name, amount: group.tax_group_amount })),
        ...tax_groups.map((group) => ({ label: group.group_name, amount: group.tax_amount_currency })),
      ]),
      ...rounding ? [{ label: "Rounding", amount: rounding }] : [],
      { label: totalLabel, amount: totals.amount_total ?? totals.total_amount_currency ?? 0 },
    ];
  },
};
