// The managers that cannot run in a test, on samples of what their programs print.
import assert from "node:assert/strict";
import { isOdooServer, maskedCommand, optionsOfCommand } from "../../src/diagnostics/command_line.ts";
import { dockerInstances } from "../../src/diagnostics/managers/docker.ts";
import { odooShInstances } from "../../src/diagnostics/managers/odoo_sh.ts";
import { systemdInstances } from "../../src/diagnostics/managers/systemd.ts";
import { Machine } from "../../src/diagnostics/machine.ts";
import { quote } from "../../src/diagnostics/shell.ts";
import { pathWith } from "../support/programs.ts";

const EXTENT = { lines: 5, bytes: 100 };
const print = (text) => `printf '%s\\n' ${quote(text)}`;
const summary = (instances) =>
  instances.map(({ name, status, processes }) => [name, status, processes.map((p) => p.pid)]);
const TABLE = [
  { pid: 700, parent: 1, argv: ["/srv/venv/bin/python3", "/srv/odoo/odoo-bin", "-c", "/etc/odoo.conf"] },
  { pid: 701, parent: 700, argv: ["odoo: WorkerHTTP 701"] },
  { pid: 702, parent: 701, argv: ["wkhtmltopdf", "--quiet"] },
  { pid: 800, parent: 1, argv: ["python3", "odoo-bin", "-d", "other"] },
];

async function withPrograms(scripts, body) {
  const folder = await Deno.makeTempDir();
  try {
    await using machine = new Machine({}, undefined, new AbortController().signal);
    const setting = `export PATH=${quote(await pathWith(folder, scripts))} HOME=${quote(folder)}`;
    await body({ run: (script, ...args) => machine.run(`${setting}\n${script}`, ...args) }, folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

Deno.test("systemd units are known by name or description", () =>
  withPrograms({
    journalctl: 'echo "$@"',
    systemctl: `case "$*" in
      "--user list-units"*) ${
      print("erp.service loaded active running Odoo 17\ndbus.service loaded active running D-Bus")
    };;
      "--user list-unit-files"*) ${print("odoo@.service disabled enabled\nopenerp-old.service disabled enabled")};;
      "--user show"*"-- erp.service openerp-old.service") ${
      print(`MainPID=700
Id=erp.service
Description=Odoo 17
ActiveState=active

MainPID=0
ExecStart={ path=/usr/bin/odoo ; argv[]=/usr/bin/odoo -c /etc/old.conf ; ignore_errors=no ; pid=0 ; status=0/0 }
Id=openerp-old.service
ActiveState=inactive`)
    };; esac`,
  }, async (shell) => {
    const instances = await systemdInstances(shell, TABLE);
    assert.deepEqual(summary(instances), [["erp.service", "running", [700, 701]], [
      "openerp-old.service",
      "stopped",
      [],
    ]]);
    assert.deepEqual(instances[1].declared.argv, ["/usr/bin/odoo", "-c", "/etc/old.conf"]);
    assert.match((await instances[0].output(EXTENT)).out, /^--user-unit=erp.service --lines 5 /);
  }));

Deno.test("containers and Compose projects are found, stopped ones too, and scripts reach a container whole", () =>
  withPrograms({
    docker: `case $1 in exec) shift 3; exec "$@";; logs) echo "$@" >&2;; ps) ${
      print([
        'shop-web-1\trunning\todoo:18.0\t"/entrypoint.sh odoo"\tshop\tweb\tFalse',
        'shop-odoo-db-1\trunning\tpostgres:16\t"docker-entrypoint.sh postgres"\tshop\todoo-db\tFalse',
        'shop-web-run-3f\texited\todoo:18.0\t"/entrypoint.sh odoo shell"\tshop\tweb\tTrue',
        'old-app-1\texited\tacme/erp\t"odoo-bin"\told\tapp\tFalse',
        'plain\trunning\todoo:17\t"/entrypoint.sh odoo"\t\t\t',
        'odoo-db\trunning\tpostgres:16\t"docker-entrypoint.sh postgres"\t\t\t',
        'blog-web-1\trunning\tghost\t"node"\tblog\tweb\tFalse',
      ].join("\n"))
    };; esac`,
  }, async (shell) => {
    const instances = await dockerInstances(shell);
    assert.deepEqual(instances.map(({ name, status }) => [name, status]), [["shop", "running"], ["old", "stopped"], [
      "plain",
      "running",
    ]]);
    assert.equal((await instances[1].output(EXTENT)).out, "logs --tail 5 old-app-1\n");
    assert.equal((await instances[0].shell.run('printf %s "$1"', "a 'b' $c \\n%s")).out, "a 'b' $c \\n%s");
  }));

Deno.test("an odoo.sh build is known by its environment", () =>
  withPrograms({}, async (shell, home) => {
    await Deno.mkdir(`${home}/logs`);
    await Deno.writeTextFile(`${home}/logs/odoo.log`, "started\n");
    const having = (variables) => ({ run: (script, ...args) => shell.run(`${variables}\n${script}`, ...args) });
    const instances = await odooShInstances(having("PGDATABASE=acme-main-123 ODOO_VERSION=17.0"), TABLE);
    assert.deepEqual(summary(instances), [["acme-main-123", "running", [700, 701]]]);
    assert.equal((await instances[0].output(EXTENT)).out, "started\n");
    assert.deepEqual(await odooShInstances(having("PGDATABASE=postgres ODOO_VERSION="), TABLE), []);
  }));

Deno.test("only a serving Odoo counts, and its secrets are masked however they are given", () => {
  const counts = (line) => isOdooServer(line.split(" "));
  for (const line of ["python3 -m odoo", "python2.7 -u ./openerp-server -d x", "/usr/bin/odoo server"]) {
    assert.ok(counts(line));
  }
  for (const line of ["vim odoo-bin", "sudo -u odoo odoo", "python3 odoo-bin shell", "python3 x.py odoo"]) {
    assert.ok(!counts(line));
  }
  const argv = "odoo -wab -w -c --db_pass x --smtp-user=y --no-http -d db".split(" ");
  assert.equal(
    maskedCommand(argv),
    "odoo -w******** -w ******** --db_pass ******** --smtp-user=******** --no-http -d db",
  );
  assert.deepEqual(optionsOfCommand(argv), { db_password: "x", smtp_user: "y", http_enable: "False", db_name: "db" });
});
