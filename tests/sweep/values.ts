// A value for any field, other than the one that it has.

const TEXTS = { email: "swept@example.com", phone: "+32 470 12 34 56", url: "https://example.com", color: "#12ab34" };

/** What Odoo offers in a field, learnt from the candidates of a name that it does not have. */
async function offered(hands, target) {
  const { error } = await hands.call("set_field", { ...target, value: "zzqx" });
  if (error?.code !== "not_found" || !error.candidates && /hidden|No (field|column)/.test(error.message)) {
    return { error };
  }
  const options = (error.candidates ?? []).map((candidate) =>
    candidate.id ? { value: { id: candidate.id }, names: [candidate.name] } : optionOf(candidate)
  );
  return { options };
}

function optionOf(text) {
  const [, key = text, label = text] = text.match(/^(\S+) \((.*)\)$/) ?? [];
  return { value: key, names: [key, label] };
}

/** The values to try, best first, or the `error` that came of asking. None means that there is nothing to pick. */
export async function valuesFor(hands, target, { name, type, widget = "", value }, picture) {
  if (widget === "analytic_distribution") return { values: [{ Administrative: 100 }] };
  if (widget === "domain") return { values: [[["id", ">", 0]]] };
  if (widget === "color_picker") return { values: [value === 3 ? 4 : 3] };
  if (type === "binary") return { values: [{ file: picture }] };
  if (/binary|attachment/.test(widget)) return { values: [[{ file: picture }]] };
  if (type === "boolean") return { values: [!value] };
  // In a list the widget is not known, and an integer may be the last of a palette's colours.
  if (type === "integer") return { values: [(value ?? 0) + 1, (value ?? 0) - 1] };
  if (["float", "monetary"].includes(type)) return { values: [Math.round(value ?? 0) + 1] };
  if (type === "date") return { values: ["2031-03-04"] };
  if (type === "datetime") return { values: ["2031-03-04T09:30:00"] };
  if (type === "reference") return { values: ["res.partner,1"] };
  if (!/selection|2many|many2one$|tags/.test(type)) {
    return { values: [TEXTS[widget] ?? (/email/.test(name) ? TEXTS.email : "Swept"), "Sw"] };
  }
  const { options, error } = await offered(hands, target);
  if (!options) return { error };
  const isHeld = ({ names }) => [value].flat().some((held) => names.includes(String(held)));
  const values = [...options.filter((option) => !isHeld(option)), ...options.filter(isHeld)].map(({ value }) => value);
  return { values: /2many|tags/.test(type) ? values.map((value) => ({ add: [value] })) : values };
}
