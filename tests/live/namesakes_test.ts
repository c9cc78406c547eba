// Picking one among many records of the same name.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { sharing } from "../support/hands.ts";
import { create, createAll, read, rpc, unique } from "../support/odoo.ts";

const test = sharing();

// Tags, since they are made much faster than contacts. There are more than Search More opens on.
const model = "res.partner.category";
const NAMESAKES = 1_500;

test("a record is picked by its id among its namesakes, in a few clicks", async (hands) => {
  const name = unique("Namesake");
  const ids = await createAll(model, Array.from({ length: NAMESAKES }, () => ({ name })));
  try {
    const res_id = await create(model, { name: unique("Child") });
    await hands.ok("open_record", { model, res_id });
    for (const id of [ids[100], ids[NAMESAKES / 2], ids.at(-1)]) {
      await hands.ok("recording", { clear: true });
      await hands.ok("fill_form", { values: { parent_id: { id } }, save: true });
      assert.equal((await read(model, res_id, "parent_id")).parent_id[0], id);
      if (!F.hasTours) continue;
      const { files: [tour] } = await hands.ok("export_tour", { name: `namesake_${id}` });
      assert.doesNotMatch(await Deno.readTextFile(tour), /o_pager_next/);
    }
  } finally {
    await rpc(model, "unlink", [ids]);
  }
});
