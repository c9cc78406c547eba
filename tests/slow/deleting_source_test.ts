// Every method, route and server action that deletes in Odoo's source is either held, or listed as one that passes.
import assert from "node:assert/strict";
import { join } from "node:path";
import { codeDeletes, DELETING_ACTIONS, DELETING_METHODS, deletingRoute, mayDelete } from "../../profiles/deleting.ts";
import { deletersIn, serverActionsIn } from "../support/odoo_source.ts";
import { odooCommand, OWN_ODOO } from "../support/own_odoo.ts";

/** Another version's source is checked by naming its folder. */
const GIVEN = Deno.env.get("TEST_ODOO_SOURCE");
const source = () => GIVEN ?? join(odooCommand().at(-1), "../../lib/python3/dist-packages/odoo");
const options = { ignore: OWN_ODOO.ignore && !GIVEN };

const PASSING = Deno.readTextFileSync(new URL("deleting_passes.txt", import.meta.url))
  .replace(/^#.*/gm, "").trim().split(/\s+/);

Deno.test("no method or route of the standard apps deletes without having been judged", options, () => {
  const { calls, routes } = deletersIn(source(), DELETING_METHODS);
  const args = [1, { to_delete: [1] }];
  const found = new Map([
    ...calls.map((call) => [`${call.model}.${call.method}`, mayDelete({ ...call, args })]),
    ...routes.map((path) => [path, Boolean(deletingRoute("POST", path))]),
  ]);
  const names = (isHeld) => [...found.keys()].filter((name) => found.get(name) === isHeld);
  assert.ok(names(true).length && routes.length, "the source has been read");
  const cure = "Add each to profiles/deleting.ts, or to deleting_passes.txt";
  assert.deepEqual(names(false).filter((name) => !PASSING.includes(name)), [], cure);
  assert.deepEqual(names(true).filter((name) => PASSING.includes(name)), [], "held, and listed as passing");
  if (!GIVEN) assert.deepEqual(DELETING_METHODS.filter((name) => !found.has(name)), [], "no longer in the source");
});

Deno.test("the server actions that delete are listed, for users who may not read their code", options, () => {
  const actions = [...serverActionsIn(source())];
  assert.ok(actions.some(({ code }) => code), "the source has been read");
  const deleting = actions.filter(({ code }) => codeDeletes(code)).map(({ xmlid }) => xmlid);
  assert.deepEqual(deleting.filter((xmlid) => !DELETING_ACTIONS.includes(xmlid)), []);
  if (!GIVEN) assert.deepEqual(DELETING_ACTIONS.filter((xmlid) => !deleting.includes(xmlid)), []);
});
