export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

export const whole = (number) => Math.round(number).toLocaleString("en");

export function table(heads, rows) {
  for (const cells of [heads, heads.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}

/** Prints a target with its figure. One that is missed fails the command. */
export function target(words, figure, most) {
  const isMet = figure <= most;
  console.log(`${isMet ? "met   " : "MISSED"} ${words}: ${Number(figure.toFixed(2))}, at most ${most}`);
  if (!isMet) Deno.exitCode = 1;
}
