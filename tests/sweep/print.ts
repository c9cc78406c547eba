// A sweep's findings, for a person to read.
import { table } from "../bench/figures.ts";
import { percent, shortfalls } from "./summary.ts";

const OUTCOMES = ["written", "unsupported", "failed", "refused by Odoo", "nothing to pick"];

export function progressLine({ name, text, controls, clicks, rows, ms }) {
  const reached = Object.entries({ text, controls, clicks })
    .map(([part, { seen, missed }]) => `${part} ${seen - missed.length}/${seen}`);
  return `  ${name}: ${reached.join(", ")}, ${ms} ms${rows.lack ? `, ${rows.lack.toUpperCase()}` : ""}`;
}

function printMisses(title, { kinds }) {
  const cell = (text) => text.replace(/[\s|]+/g, " ").slice(0, 200);
  const rows = kinds.map(({ kind, count, screens, example, screen }) => [kind, count, screens, cell(example), screen]);
  if (rows.length) table([title, "Times", "Screens", "Example", "On"], rows);
}

function printWidgets(fields) {
  const counts = (fields) => OUTCOMES.map((wanted) => fields.filter(({ outcome }) => outcome === wanted).length || "");
  const widgets = [...Map.groupBy(fields, ({ widget }) => widget)].sort(([a], [b]) => a.localeCompare(b));
  const rows = [...widgets, ["All", fields]].map(([widget, fields]) => [widget, ...counts(fields)]);
  if (fields.length) table(["Widget", ...OUTCOMES], rows);
}

export function print(summary, findings) {
  const { menus, screens, text, controls, clicks, viewsWithRecords, lackingRows, fields, saves } = summary;
  printWidgets(Object.values(findings.fields));
  printMisses("Text missed", text);
  printMisses("Control missed", controls);
  printMisses("Click astray", clicks);
  const share = ({ share, seen }) => `${percent(share)} of ${seen}`;
  table([`${menus} menus, ${screens} screens`, "Figure"], [
    ["Text reached", share(text)],
    ["Controls reached", share(controls)],
    ...Object.entries(controls.byTool).map(([tool, count]) => [`… by ${tool}`, count]),
    ["Clicks that hit their control", share(clicks)],
    ["Views with records that lack rows", `${lackingRows.length} of ${viewsWithRecords}`],
    ["Fields written", share({ ...fields, seen: fields.settable })],
    ["Saves", `${saves.held} held, ${saves.refused} refused, ${saves.notHeld} ok but not held`],
  ]);
  for (const frame of summary.closedFrames) console.log(`Not seen by the witness, the frame on ${frame}`);
  for (const line of shortfalls(summary)) console.log(`MISSED ${line}`);
}
