// The sweep as a command. It fails if a target is missed.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { print, progressLine } from "./print.ts";
import { shortfalls, summarize } from "./summary.ts";
import { menusOf, sampleOf, Sweep } from "./sweep.ts";
import { Witness } from "./witness/witness.ts";

const text = { type: "string" };
const flag = { type: "boolean" };
const { values, positionals: paths } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    seed: text,
    sample: text,
    shard: text,
    clicks: text,
    fields: text,
    bundle: text,
    json: text,
    "no-clicks": flag,
    "no-save": flag,
  },
});

function whole(name, byDefault) {
  assert.match(values[name] ?? "0", /^\d+$/, `--${name} takes a whole number.`);
  return Number(values[name] ?? byDefault);
}

const seed = whole("seed", 1);
const [, shard, shards] = (values.shard ?? "1/1").match(/^(\d+)\/(\d+)$/)?.map(Number) ?? [];
assert.ok(shard >= 1 && shard <= shards, "--shard takes a part and the number of parts, such as 1/2.");
const options = {
  seed,
  clicks: !values["no-clicks"] && whole("clicks", 1),
  fields: whole("fields", Infinity),
  saves: !values["no-save"],
  log: console.error,
  judged: (screen) => console.error(progressLine(screen)),
};

const isNamed = ({ path, xmlid }) => !paths.length || paths.some((given) => path.startsWith(given) || xmlid === given);
const menus = sampleOf((await menusOf()).filter(isNamed), whole("sample", Infinity), seed)
  .filter((_, index) => index % shards === shard - 1);
assert.ok(menus.length, "No menu is left to sweep.");

await using witness = await Witness.start({ bundle: values.bundle && await Deno.realPath(values.bundle) });
const sweep = new Sweep(witness, options);
for (const [index, menu] of menus.entries()) {
  console.error(`${index + 1}/${menus.length} ${menu.path}`);
  await sweep.visit(menu);
  if (!values.json) continue;
  // Renamed into place, so that a run that is cut leaves a whole file.
  const { findings } = sweep;
  await Deno.writeTextFile(`${values.json}.part`, JSON.stringify({ summary: summarize(findings), ...findings }));
  await Deno.rename(`${values.json}.part`, values.json);
}
const summary = summarize(sweep.findings);
print(summary, sweep.findings);
Deno.exitCode = shortfalls(summary).length ? 1 : 0;
