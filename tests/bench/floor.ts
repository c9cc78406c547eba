// The floor: real clicks and keys on known selectors, each as soon as its target is there. It reads nothing.
import assert from "node:assert/strict";
import { Browser } from "../../src/browser/browser.ts";
import { click, type } from "../../src/browser/input.ts";
import { Tab } from "../../src/browser/tab.ts";
import { F } from "../support/fixture.ts";
import { logIn, ODOO } from "../support/odoo.ts";
import { pointOf } from "../support/person.ts";
import { MOVES } from "./moves.ts";

export async function startFloor(browserPath) {
  const browser = await Browser.launch({ browser: browserPath, headless: true }, AbortSignal.timeout(60_000));
  const tab = await Tab.attach(browser, await browser.blankTab());
  await tab.install("", "unused", () => {});
  const reach = (target) =>
    tab.evaluate(`(${pointOf})(${JSON.stringify(target)})`, AbortSignal.timeout(60_000))
      .catch((error) => assert.fail(`${JSON.stringify(target)}: ${error.message}`));
  const [name, value] = (await logIn(ODOO)).cookie.split("=");
  await tab.channel.send("Network.setCookie", { url: ODOO.url, name, value });
  await tab.load(ODOO.url + F.contactsRoute, AbortSignal.timeout(60_000));
  await tab.when(() => tab.documents && !tab.loading, AbortSignal.timeout(60_000));
  await reach({ css: ".o_kanban_record, .o_data_row" });
  return {
    tab,
    async run(task) {
      for (const move of MOVES[task]) {
        if (move.after) await reach(move.after);
        if (move.read) continue;
        const point = await reach(move);
        const signal = AbortSignal.timeout(60_000);
        await (move.type ? type(tab, move.type, signal) : click(tab, point, signal));
      }
      // The other contenders' last call returns only when Odoo has answered.
      if (task === "B") await reach({ css: "th[data-name=amount_total]" });
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
