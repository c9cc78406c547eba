/** Odoo 19 from Debian sid's package, unpacked and run on this system's own Python libraries. */
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { downloadFromSid, install } from "./apt.ts";
import { startPostgres } from "./postgres.ts";
import { exists, freePort, isRoot, run, say, withProgress } from "./shell.ts";
import { Databases, type Template } from "./templates.ts";

const PYTHON =
  `asn1crypto babel cbor2 chardet cryptography dateutil docutils freezegun geoip2 gevent greenlet idna jinja2
  libsass lxml magic markupsafe num2words ofxparse openpyxl openssl passlib pil polib psutil psycopg2 qrcode reportlab
  requests rjsmin serial stdnum tz urllib3 usb vobject websocket werkzeug xlrd xlsxwriter xlwt zeep`;
const OTHERS = `debian-archive-keyring fonts-dejavu-core fonts-font-awesome fonts-glyphicons-halflings fonts-inconsolata
  fonts-ocr-b fonts-roboto-unhinted libjs-jquery libjs-jquery-form libjs-underscore`;

/** Root's home is closed to the postgres user. */
const HOME = isRoot ? "/var/cache/odoo-hands" : `${homedir()}/.cache/odoo-hands`;
const ROOT = `${HOME}/odoo-19`;
const DATA = `${HOME}/data`;
const PYTHONPATH = [fileURLToPath(new URL("python", import.meta.url)), `${ROOT}/usr/lib/python3/dist-packages`];
/** Python keeps what it compiles in our own folder, even where the machine tells it to keep nothing. */
const PROGRAM = [
  "env",
  `PYTHONPATH=${PYTHONPATH.join(":")}`,
  `PYTHONPYCACHEPREFIX=${HOME}/bytecode`,
  "PYTHONDONTWRITEBYTECODE=",
  "/usr/bin/python3",
  `${ROOT}/usr/bin/odoo`,
];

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

const logOf = (db: string): string => `${HOME}/${db}.log`;

/** The command that runs Odoo on one database. `args` may begin with a subcommand, such as `shell`. */
function odoo(db: string, args: string[]): string[] {
  return [
    ...PROGRAM,
    ...args,
    "-c",
    "/dev/null",
    "-D",
    DATA,
    "-d",
    db,
    "--max-cron-threads=0",
    `--logfile=${logOf(db)}`,
  ];
}

export interface StartedOdoo {
  url: string;
  db: string;
  /** What a test needs to start Odoos of its own. */
  variables?: Record<string, string>;
}

async function serve(stack: AsyncDisposableStack, db: string, env: Record<string, string>): Promise<string> {
  await Deno.writeTextFile(logOf(db), "");
  const port = freePort();
  const [program, ...args] = odoo(db, ["--http-interface=127.0.0.1", `--http-port=${port}`, `--db-filter=^${db}$`]);
  const server = new Deno.Command(program, { args, env, stdin: "null", stdout: "null", stderr: "null" }).spawn();
  stack.defer(async () => {
    server.kill("SIGKILL");
    await server.status;
  });
  say(`Odoo 19 is starting on port ${port}; its log is ${logOf(db)}`);
  return `http://127.0.0.1:${port}`;
}

/**
 * Starts an Odoo on a fresh copy of each of the templates, each as soon as that is built. `stack` stops them.
 * `meanwhile` runs beside the building, which keeps one core busy, and ends before an Odoo starts.
 */
export async function startDebianOdoos(
  stack: AsyncDisposableStack,
  templates: Template[],
  meanwhile: () => Promise<void>,
): Promise<Promise<StartedOdoo>[]> {
  await installLibraries();
  await Deno.mkdir(HOME, { recursive: true });
  const lock = stack.use(await Deno.open(`${HOME}/lock`, { create: true, write: true }));
  if (!await lock.tryLock(true)) {
    await withProgress("Waiting for another demo or test run to end", () => lock.lock(true));
  }
  if (!await exists(ROOT)) await withProgress(`Unpacking Debian's odoo-19 package into ${HOME} (1.1 GB)`, unpack);
  const postgres = stack.use(await startPostgres(HOME));
  const databases = new Databases(postgres, DATA, odoo);
  const besides = meanwhile();
  return templates.map(async (template, index) => {
    await Promise.all([databases.provide(template), besides]);
    const db = index ? `odoo_hands_${index + 1}` : "odoo_hands";
    await databases.copy(template, db);
    const variables = {
      ...postgres.env,
      TEST_ODOO_COMMAND: JSON.stringify(PROGRAM),
      TEST_ODOO_TEMPLATE: template.name,
      TEST_ODOO_DATA: DATA,
    };
    return { url: await serve(stack, db, postgres.env), db, variables };
  });
}
