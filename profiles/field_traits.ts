/** What is known of a field by its name or its widget's, in every version. */
import type { Field } from "./profile.ts";

/** Fields of which a view shows one or the other. The second is the broader: see `Field.isBroaderTwin`. */
const TWINS = [["product_id", "product_template_id"]];

const UNITS: Record<string, Field["unit"]> = { float_time: "hours", timesheet_uom: "hours", percentage: "percent" };

export function traitsOf(name: string, widget?: string | null): Pick<Field, "unit" | "twin" | "isBroaderTwin"> {
  return {
    unit: UNITS[widget ?? ""],
    twin: TWINS.find((pair) => pair.includes(name))?.find((other) => other !== name),
    isBroaderTwin: TWINS.some((pair) => pair[1] === name),
  };
}

/** Up to 12 the fields that only fetch a bill's lines have a column, which stays empty. */
export const fetchesLines = (model: string, name: string): boolean =>
  model === "account.invoice" && ["purchase_id", "vendor_bill_id", "vendor_bill_purchase_id"].includes(name);
