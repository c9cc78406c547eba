/** Odoo 19 from Debian sid's package, unpacked and run on this system's own Python libraries. */
import { homedir } from "node:os";
import { downloadFromSid, install } from "./apt.ts";
import { type Postgres, startPostgres } from "./postgres.ts";
import { exists, freePort, isRoot, run, say, withProgress } from "./shell.ts";

export const MODULES = ["sale_management", "stock", "purchase", "contacts", "crm", "project"];

const PYTHON =
  `asn1crypto babel cbor2 chardet cryptography dateutil docutils freezegun geoip2 gevent greenlet idna jinja2
  libsass lxml magic markupsafe num2words ofxparse openpyxl openssl passlib pil polib psutil psycopg2 qrcode reportlab
  requests rjsmin serial stdnum tz urllib3 usb vobject websocket werkzeug xlrd xlsxwriter xlwt zeep`;
const OTHERS = `debian-archive-keyring fonts-dejavu-core fonts-font-awesome fonts-glyphicons-halflings fonts-inconsolata
  fonts-ocr-b fonts-roboto-unhinted libjs-jquery libjs-jquery-form libjs-underscore`;

/** Root's home is closed to the postgres user. */
const HOME = isRoot ? "/var/cache/odoo-hands" : `${homedir()}/.cache/odoo-hands`;
const ROOT = `${HOME}/odoo-19`;
const PROGRAM = ["/usr/bin/python3", `${ROOT}/usr/bin/odoo`];
const LIBRARY = `${ROOT}/usr/lib/python3/dist-packages`;
const DATABASE = "odoo_hands";

async function installLibraries(): Promise<void> {
  const isDebian12 = await Deno.readTextFile("/etc/debian_version").then((text) => text.startsWith("12"), () => false);
  const python = [...PYTHON.split(/\s+/), ...isDebian12 ? ["pypdf2"] : ["pypdf", "lxml-html-clean"]];
  await install([...python.map((name) => `python3-${name}`), ...OTHERS.split(/\s+/)]);
}

async function unpack(): Promise<void> {
  const scratch = await Deno.makeTempDir({ dir: HOME });
  await Deno.chmod(scratch, 0o755);
  await run(["dpkg-deb", "-x", await downloadFromSid("odoo-19", scratch), `${scratch}/root`]);
  // The package's fonts and scripts are relative links into /usr/share.
  for (const name of ["fonts", "fonts-font-awesome", "javascript"]) {
    await Deno.symlink(`/usr/share/${name}`, `${scratch}/root/usr/share/${name}`);
  }
  await Deno.rename(`${scratch}/root`, ROOT);
  await Deno.remove(scratch, { recursive: true });
}

function odoo({ env }: Postgres, database: string, ...args: string[]): [string[], Deno.CommandOptions] {
  const common = ["-D", `${HOME}/data`, "-d", database, "--max-cron-threads=0", `--logfile=${HOME}/odoo.log`];
  const command = [...PROGRAM, "-c", "/dev/null", ...common, ...args];
  return [command, { env: { ...env, PYTHONPATH: LIBRARY } }];
}

const filestore = (database: string): string => `${HOME}/data/filestore/${database}`;

/** Installs the modules once. Only a database that is complete is marked as a template. */
async function template(postgres: Postgres): Promise<string> {
  const name = `template_${MODULES.map((module) => module.slice(0, 4)).join("_")}`;
  if (await postgres.sql(`SELECT 1 FROM pg_database WHERE datname = '${name}' AND datistemplate`)) return name;
  await withProgress(`Creating a demo database with ${MODULES.join(", ")} (a few minutes, once)`, async () => {
    await postgres.sql(`DROP DATABASE IF EXISTS ${name}`);
    await run(...odoo(postgres, name, "-i", MODULES.join(), "--with-demo", "--stop-after-init", "--no-http"));
    await postgres.sql(`ALTER DATABASE ${name} IS_TEMPLATE true`);
  });
  return name;
}

export interface StartedOdoo {
  url: string;
  db: string;
  /** What a test needs to start Odoos of its own. */
  variables?: Record<string, string>;
}

/** Starts an Odoo on a fresh copy of the demo database. `stack` stops it. */
export async function startDebianOdoo(stack: AsyncDisposableStack): Promise<StartedOdoo> {
  await installLibraries();
  await Deno.mkdir(HOME, { recursive: true });
  const lock = stack.use(await Deno.open(`${HOME}/lock`, { create: true, write: true }));
  if (!await lock.tryLock(true)) {
    await withProgress("Waiting for another demo or test run to end", () => lock.lock(true));
  }
  if (!await exists(ROOT)) await withProgress(`Unpacking Debian's odoo-19 package into ${HOME} (1.1 GB)`, unpack);
  const postgres = stack.use(await startPostgres(HOME));
  const source = await template(postgres);
  await postgres.sql(`DROP DATABASE IF EXISTS ${DATABASE}`);
  await postgres.sql(`CREATE DATABASE ${DATABASE} TEMPLATE ${source}`);
  await run(["rm", "-rf", filestore(DATABASE), `${HOME}/odoo.log`]);
  await run(["cp", "-r", filestore(source), filestore(DATABASE)]);

  const port = freePort();
  const address = ["--http-interface=127.0.0.1", `--http-port=${port}`, `--db-filter=^${DATABASE}$`];
  const [[program, ...args], options] = odoo(postgres, DATABASE, ...address);
  const server = new Deno.Command(program, { args, ...options, stdin: "null", stdout: "null", stderr: "null" }).spawn();
  stack.defer(async () => {
    server.kill("SIGKILL");
    await server.status;
  });
  say(`Odoo 19 is starting on port ${port}; its log is ${HOME}/odoo.log`);
  const command = ["env", `PYTHONPATH=${LIBRARY}`, ...PROGRAM];
  const variables = {
    ...postgres.env,
    TEST_ODOO_COMMAND: JSON.stringify(command),
    TEST_ODOO_TEMPLATE: source,
    TEST_ODOO_DATA: `${HOME}/data`,
  };
  return { url: `http://127.0.0.1:${port}`, db: DATABASE, variables };
}
