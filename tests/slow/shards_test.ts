// Each scenario gets a browser and a login of its own, which makes twenty here.
import assert from "node:assert/strict";
import { rows, unique } from "../support/odoo.ts";
import { newTag, project } from "../support/scenarios.ts";

const tagsOf = async (batch) =>
  (await rows("res.partner.category", [["name", "like", batch]], "name")).map(({ name }) => name.split(" ").at(-1))
    .sort();

Deno.test("ten scenarios pass with two jobs, and as two shards with each run once", async () => {
  const names = [..."0123456789"];
  const paths = names.map((name) => `scenarios/${name}.yaml`);
  using folder = project(Object.fromEntries(names.map((name) => [name, newTag(name)])));
  const [whole, split] = [unique("Whole"), unique("Split")];
  await folder.run(0, ["scenarios", "--jobs", "2", "--var", `batch=${whole}`]);
  assert.deepEqual(await tagsOf(whole), names);
  assert.deepEqual(folder.junit().cases, paths.map((file) => ({ name: file, file })));
  const said = await Promise.all([
    folder.run(0, ["scenarios", paths[3], "--shard", "1/2"], { batch: split }),
    folder.run(0, [...paths.toReversed(), "--shard", "2/2"], { batch: split }),
  ]);
  assert.deepEqual(await tagsOf(split), names);
  for (const text of said) assert.match(text, /^5 passed, 0 failed$/m);
});
