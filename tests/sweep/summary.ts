// A sweep's findings in figures, and the targets that they miss.

/** Up to 15 the witness goes by the pointer's cursor, and so also counts some wrappers of controls. */
const leastReached = (screens) =>
  screens.some(({ location }) => /^odoo(\d|1[0-5])$/.test(location.profile)) ? 0.98 : 0.99;
const LEAST_WRITTEN = 0.95;

export const percent = (share) => Number.isNaN(share) ? "none" : `${(100 * share).toFixed(2)}%`;

/** The share of `text`, `controls` or `clicks` that was reached, and the misses by kind, the most frequent first. */
function tally(screens, part) {
  const seen = screens.reduce((sum, screen) => sum + screen[part].seen, 0);
  const misses = screens.flatMap((screen) => screen[part].missed.map((miss) => ({ ...miss, screen: screen.name })));
  const kinds = [...Map.groupBy(misses, ({ kind }) => kind).values()]
    .map((alike) => ({ ...alike[0], count: alike.length, screens: new Set(alike.map(({ screen }) => screen)).size }));
  return {
    seen,
    missed: misses.length,
    share: 1 - misses.length / seen,
    kinds: kinds.sort((a, b) => b.count - a.count),
  };
}

export function summarize({ menus, screens, failures, fields }) {
  const count = (key, value) => Object.values(fields).filter((field) => field[key] === value).length;
  const byTool = {};
  for (const [tool, reached] of screens.flatMap(({ controls }) => Object.entries(controls.byTool))) {
    byTool[tool] = (byTool[tool] ?? 0) + reached;
  }
  const settable = Object.keys(fields).length - count("outcome", "nothing to pick");
  return {
    menus,
    target: leastReached(screens),
    screens: screens.length,
    text: tally(screens, "text"),
    controls: { ...tally(screens, "controls"), byTool },
    clicks: tally(screens, "clicks"),
    viewsWithRecords: screens.filter(({ rows }) => rows.records).length,
    lackingRows: screens.filter(({ rows }) => rows.lack).map(({ name, rows }) => `${name}: ${rows.lack}`),
    closedFrames: screens.flatMap(({ name, closedFrames }) => closedFrames.map((address) => `${name}: ${address}`)),
    fields: { settable, share: count("outcome", "written") / settable },
    saves: { held: count("save", "held"), refused: count("save", "refused"), notHeld: count("save", "not held") },
    failures,
  };
}

/** One line for each target that is missed. Clicks and fields have none where the sweep left them out. */
export function shortfalls({ target, text, controls, clicks, lackingRows, fields, failures }) {
  const below = (what, { share }, least) =>
    share >= least ? [] : [`${what}: ${percent(share)}, below ${percent(least)}`];
  return [
    ...lackingRows,
    ...below("Text reached", text, target),
    ...below("Controls reached", controls, target),
    ...clicks.seen ? below("Clicks that hit their control", clicks, target) : [],
    ...fields.settable ? below("Fields written", fields, LEAST_WRITTEN) : [],
    ...failures,
  ];
}
