import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { uploadPath } from "../../src/core/upload_path.ts";

Deno.test("settings with a password, and odoo-hands' own files, are not uploaded", () => {
  const folder = Deno.realPathSync(Deno.makeTempDirSync());
  Deno.mkdirSync(`${folder}/approvals`);
  const refused = {
    "odooly.ini": "[demo]\nhost = localhost\n",
    "Odooly.INI.bak": "",
    "odoo.conf": "\uFEFF[options]\r\nadmin_passwd = hunter2\r\n",
    "prod.env": "export ODOO_PASSWORD=hunter2",
    "wide.ini": Buffer.from("\uFEFFapi_key: hunter2", "utf16le"),
    "audit.jsonl": "{}",
    "approvals/request.json": "{}",
  };
  const allowed = {
    "users.csv": "login,password\nann,hunter2\n",
    "printer.conf": "[options]\ndb_password = False\ntoken =\nport = 9100\n",
    "approvals.txt": "",
  };
  for (const [name, text] of Object.entries({ ...refused, ...allowed })) {
    Deno.writeFileSync(`${folder}/${name}`, Buffer.from(text));
  }
  Deno.symlinkSync(`${folder}/odooly.ini`, `${folder}/link.txt`);
  const upload = (name) => uploadPath(name, [folder], undefined, `${folder}/audit.jsonl`, `${folder}/approvals`);
  try {
    for (const name of [...Object.keys(refused), "link.txt"]) {
      assert.throws(() => upload(name), { code: "forbidden" }, name);
    }
    for (const name of Object.keys(allowed)) assert.equal(upload(name), `${folder}/${name}`);
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
});
