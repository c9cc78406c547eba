// The deep check beside Odoo's own clickbot: on the planted faults, and on the apps that the arguments name. See docs/upgrades.md.
import assert from "node:assert/strict";
import { eventually, Hands } from "../support/hands.ts";
import { VERSION } from "../support/odoo.ts";
import { startPlanted } from "../support/planted.ts";
import { FAULTS } from "../support/planted_addon.ts";
import { table } from "./figures.ts";

assert.equal(VERSION, 19, "The clickbot is started as Odoo 19 has it.");

/** Runs in the page. The clickbot tells of its end in the console alone. */
function startClickbot(name) {
  const { __WOWL_DEBUG__: { root }, loader } = globalThis.odoo;
  const { log, error } = console;
  let isOver = false;
  const hear = (write) => (...parts) => {
    // After the time that it took comes either its signal of success, or the error.
    if (isOver && (write === error || parts[0] === "clickbot test succeeded")) {
      globalThis.clickbotEnd ??= write === error ? "failed" : "succeeded";
    }
    isOver ||= String(parts[0]).startsWith("Test took");
    write(...parts);
  };
  Object.assign(console, { log: hear(log), error: hear(error) });
  const { xmlid } = root.env.services.menu.getApps().find((app) => app.name === name);
  loader.modules.get("@web/webclient/clickbot/clickbot_loader").startClickEverywhere(xmlid, false);
}

async function clickbot(hands, app) {
  const js = async (expression) => (await hands.call("evaluate_js", { expression })).result;
  await js('localStorage.removeItem("running.clickbot")');
  await hands.ok("connect");
  const began = performance.now();
  await js(`(${startClickbot})(${JSON.stringify(app)})`);
  let end;
  const waiting =
    "new Promise((end) => setTimeout(() => end(globalThis.clickbotEnd), globalThis.clickbotEnd ? 0 : 250))";
  await eventually("the clickbot ends", async () => end = await js(waiting), 1_800_000);
  return { found: Number(!end.includes("succeeded")), ms: performance.now() - began };
}

async function deepCheck(hands, app) {
  const began = performance.now();
  const result = await hands.call("check_menus", { path: app, deep: true }, { timeout: 3_600_000 });
  assert.ok(result.ok || result.error.broken, result.text_);
  console.error(app, result.text_);
  return { found: Number(!result.ok), ms: performance.now() - began };
}

async function compare(title, apps, env) {
  const row = [title, apps.length];
  for (const check of [deepCheck, clickbot]) {
    await using hands = await Hands.start({ env: { ...env, ODOO_MCP_ALLOW_JS: "1" } });
    await hands.ok("connect");
    const outcomes = [];
    for (const app of apps) outcomes.push(await check(hands, app));
    const failing = apps.filter((_, at) => outcomes[at].found);
    row.push(
      `${failing.length}${failing.length % apps.length ? ` (${failing.join(", ")})` : ""}`,
      Math.round(outcomes.reduce((sum, { ms }) => sum + ms, 0) / 1000),
    );
  }
  return row;
}

const rows = Deno.args.length ? [await compare(Deno.args.join(", "), Deno.args)] : [];
await using stack = new AsyncDisposableStack();
rows.push(await compare("One fault planted in each", Object.keys(FAULTS), (await startPlanted(stack)).faulty.env));
table(["Apps", "Number", "Failed by `deep`", "Seconds", "Failed by the clickbot", "Seconds"], rows);
