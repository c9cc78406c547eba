import assert from "node:assert/strict";
import fc from "fast-check";
import { clip } from "../../src/core/budget.ts";
import { isSecretName, MASK, Masker } from "../../src/core/masking.ts";

Deno.test("a secret is known by its name", () => {
  const secret = ["database.secret", "db_PASSWORD", "admin_passwd", "x.Token", "maps_api_key", "ApiKey", "sentry_dsn"];
  for (const name of [...secret, "database.enterprise_code", "vapid.key", "signing-key", "smtp_user", "smtp_pass"]) {
    assert.ok(isSecretName(name), name);
  }
  for (const name of ["monkey", "key", "keyboard", "web.base.url", "smtp_host"]) assert.ok(!isSecretName(name), name);
});

Deno.test("a log loses what follows a secret's name, and nothing else", () => {
  const lines = {
    "db_password = hunter2": "db_password = #",
    "odoo --db_password hunter2 -d demo": "odoo --db_password # -d demo",
    "odoo --db_password=hunter2 -d demo": "odoo --db_password=# -d demo",
    "GET /my/orders/3?access_token=hunter2&a=1 200": "GET /my/orders/3?access_token=#&a=1 200",
    "{'login': 'ann', 'password': u'hunter 2'}": "{'login': 'ann', 'password': #}",
    '{"api_key": "hun\\"ter2", "n": 1}': '{"api_key": #, "n": 1}',
    "ALTER ROLE odoo PASSWORD 'hun''ter2'": "ALTER ROLE odoo PASSWORD #",
    "postgres://odoo:hunter2@db/demo": "postgres://odoo:#@db/demo",
    "UPDATE ir_config_parameter SET value = 'hunter2' WHERE key = 'x.token'":
      "UPDATE ir_config_parameter SET value = '#' WHERE key = 'x.token'",
    "Wrong password for ann": "Wrong password for ann",
    "SELECT value FROM ir_config_parameter WHERE key = 'web.base.url'":
      "SELECT value FROM ir_config_parameter WHERE key = 'web.base.url'",
  };
  for (const [line, masked] of Object.entries(lines)) {
    assert.equal(new Masker().log(line), masked.replaceAll("#", MASK));
    assert.equal(new Masker(true).log(line), line);
  }
});

Deno.test("rows of parameters and mail servers are masked however short the value", () => {
  const rows = [{ key: "x.token", value: "1" }, { key: "x.url", value: "1" }, { smtp_user: "me", smtp_pass: false }];
  assert.deepEqual(new Masker().data(rows), [{ ...rows[0], value: MASK }, rows[1], {
    smtp_user: MASK,
    smtp_pass: false,
  }]);
  assert.deepEqual(new Masker(true).data(rows), rows);
});

Deno.test("a known secret is masked wherever its text is cut", () => {
  const secrets = fc.stringMatching(/^[A-Z0-9]{12,80}$/);
  fc.assert(
    fc.property(secrets, fc.stringMatching(/^[a-z ]{0,20}$/), fc.nat(120), (secret, before, length) => {
      const masker = new Masker();
      masker.learn("x.secret", secret);
      assert.ok(!masker.text(clip(`${before}${secret} after`, length)).includes(secret.slice(0, 8)));
    }),
    { seed: 6, numRuns: 500 },
  );
});

Deno.test("the flag reveals no password that was given to us", () => {
  const masker = new Masker(true);
  masker.add("given-password");
  masker.learn("x.secret", "stored-secret");
  assert.equal(masker.log("given-password stored-secret"), `${MASK} stored-secret`);
});
