/** Debian's packages of Odoo, unpacked into a folder of our own. */
import { globSync } from "node:fs";
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { download, install } from "./apt.ts";
import { exists, isRoot, run, withProgress } from "./shell.ts";

/** Root's home is closed to the postgres user. */
export const HOME = isRoot ? "/var/cache/odoo-hands" : `${homedir()}/.cache/odoo-hands`;

export type PackagedVersion = 14 | 19;

const PYTHON =
  `asn1crypto babel cbor2 chardet cryptography dateutil docutils freezegun geoip2 gevent greenlet idna jinja2
  libsass lxml magic markupsafe num2words ofxparse openpyxl openssl passlib pil polib psutil psycopg2 qrcode reportlab
  requests rjsmin serial stdnum tz urllib3 usb vobject websocket werkzeug xlrd xlsxwriter xlwt zeep`;
const OTHERS = `debian-archive-keyring fonts-dejavu-core fonts-font-awesome fonts-glyphicons-halflings fonts-inconsolata
  fonts-ocr-b fonts-roboto-unhinted libjs-jquery libjs-jquery-form libjs-underscore`;

/** Python keeps what it compiles in our own folder, even where the machine tells it to keep nothing. */
function environment(root: string): string[] {
  return [
    "env",
    `PYTHONPATH=${fileURLToPath(new URL("python", import.meta.url))}:${root}/usr/lib/python3/dist-packages`,
    `PYTHONPYCACHEPREFIX=${HOME}/bytecode`,
    "PYTHONDONTWRITEBYTECODE=",
  ];
}

/** Unpacks into `root` unless that is there. It appears only once it is complete. */
async function unpack(root: string, fill: (folder: string, scratch: string) => Promise<void>): Promise<void> {
  if (await exists(root)) return;
  await withProgress(`Unpacking Debian's package into ${root} (over 1 GB)`, async () => {
    const scratch = await Deno.makeTempDir({ dir: HOME });
    await Deno.chmod(scratch, 0o755);
    await fill(`${scratch}/root`, scratch);
    await Deno.rename(`${scratch}/root`, root);
    await Deno.remove(scratch, { recursive: true });
  });
}

/** Sid's package, on this system's own Python libraries. */
async function provide19(root: string): Promise<string[]> {
  const isDebian12 = await Deno.readTextFile("/etc/debian_version").then((text) => text.startsWith("12"), () => false);
  const python = [...PYTHON.split(/\s+/), ...isDebian12 ? ["pypdf2"] : ["pypdf", "lxml-html-clean"]];
  await install([...python.map((name) => `python3-${name}`), ...OTHERS.split(/\s+/)]);
  await unpack(root, async (folder, scratch) => {
    const [file] = await download("sid", "odoo-19", scratch, false);
    await run(["dpkg-deb", "-x", file, folder]);
    // The package's fonts and scripts are relative links into /usr/share.
    for (const name of ["fonts", "fonts-font-awesome", "javascript"]) {
      await Deno.symlink(`/usr/share/${name}`, `${folder}/usr/share/${name}`);
    }
  });
  return [...environment(root), "/usr/bin/python3", `${root}/usr/bin/odoo`];
}

/** Bullseye's package, on bullseye's Python 3.9 and libraries: Odoo 14 does not run on later ones. */
async function provide14(root: string): Promise<string[]> {
  await install(["debian-archive-keyring"]);
  await unpack(root, async (folder, scratch) => {
    for (const file of await download("bullseye", "odoo-14", scratch, true)) {
      await run(["dpkg-deb", "-x", file, folder]);
    }
  });
  // Bullseye's own loader is told where the libraries are, so that the programs which Odoo starts keep this system's.
  const libraries = globSync(`${root}/{,usr/}lib/*-linux-gnu*`);
  const [loader] = globSync(`${root}/lib/*/ld-2.*.so`);
  const python = [loader, "--library-path", libraries.join(":"), `${root}/usr/bin/python3.9`];
  return [...environment(root), `PYTHONHOME=${root}/usr`, "PYTHONUTF8=1", ...python, `${root}/usr/bin/odoo`];
}

/** Installs and unpacks what is missing. @returns the command that runs that Odoo. */
export function provideOdoo(version: PackagedVersion): Promise<string[]> {
  return (version === 14 ? provide14 : provide19)(`${HOME}/odoo-${version}`);
}
