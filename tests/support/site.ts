// A site as customers have them: Debian's nginx with TLS and gzip, before an Odoo with workers and two unlisted databases.
import { createHash } from "node:crypto";
import { freePort, run } from "../../scripts/setup/shell.ts";
import { eventually } from "./hands.ts";
import { odooCommand, setting, untilHealthy } from "./own_odoo.ts";
import { sql, start } from "./server.ts";

export const BASIC_AUTH = "gatekeeper:pa55:word-é-71c9";
export const TOKEN = "access-token-5be1d07a";
/** A name that only the test's proxy knows. */
export const FAR_NAME = "erp.test";

async function makeCertificates(folder) {
  const make = (name, ...args) =>
    run([
      ..."openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2".split(" "),
      ...["-keyout", `${name}.key`, "-out", `${name}.pem`, ...args],
    ], { cwd: folder });
  const names = ["-addext", `subjectAltName=DNS:localhost,DNS:${FAR_NAME}`];
  await make("ca", "-subj", "/CN=A company");
  const signed = ["-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE"];
  await make("site", "-subj", "/CN=site", ...names, ...signed);
  await make("own", "-subj", "/CN=site", ...names);
  await make("bare", "-subj", "/CN=localhost");
}

function nginxConfig(ports, { http, gevent }) {
  const basic = 'auth_basic "Staging"; auth_basic_user_file passwords;';
  const gate = `${basic} if ($http_x_token != "${TOKEN}") { return 403; }`;
  const server = (port, certificate, rules = "") =>
    `server {
      listen 127.0.0.1:${port} ssl; ssl_certificate ${certificate}.pem; ssl_certificate_key ${certificate}.key; ${rules}
      location = /websocket { proxy_pass http://127.0.0.1:${gevent}; }
      location / { if (-f $document_root/down) { return 502; } proxy_pass http://127.0.0.1:${http}; }
    }`;
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  return `daemon off; master_process off; pid nginx.pid; events {}
    http {
      ${temporary.join(" ")} root .;
      log_format short '$status $uri $sent_http_content_encoding'; access_log access.log short;
      gzip on; gzip_proxied any; gzip_min_length 1; gzip_types application/json text/css application/javascript;
      map $http_upgrade $upgrading { default upgrade; '' close; }
      proxy_http_version 1.1; proxy_read_timeout 300s;
      proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection $upgrading;
      proxy_set_header Host $http_host; proxy_set_header X-Forwarded-Host $http_host;
      proxy_set_header X-Forwarded-Proto $scheme; proxy_set_header X-Forwarded-For $remote_addr;
      ${server(ports.gated, "site", gate)}
      ${server(ports.basic, "site", basic)}
      ${server(ports.open, "site")}
      ${server(ports.own, "own")}
      ${server(ports.bare, "bare")}
    }`;
}

/** Calls Odoo on its own port, past nginx. */
async function logIn(port, db, { login, password }) {
  let cookie = "";
  const post = async (route, params) => {
    const headers = { "Content-Type": "application/json", Cookie: cookie };
    const body = JSON.stringify({ jsonrpc: "2.0", method: "call", params });
    const reply = await fetch(`http://127.0.0.1:${port}${route}`, { method: "POST", headers, body });
    cookie = reply.headers.getSetCookie().findLast((set) => set.startsWith("session_id"))?.split(";")[0] ?? cookie;
    const { result, error } = await reply.json();
    if (error) throw new Error(`${params.model ?? route}: ${error.data.message}`);
    return result;
  };
  await post("/web/session/authenticate", { db, login, password });
  return (model, method, args = [], kwargs = {}) => post("/web/dataset/call_kw", { model, method, args, kwargs });
}

/** `stack` takes it all down again. */
export async function startSite(stack) {
  const [template, data] = ["TEST_ODOO_TEMPLATE", "TEST_ODOO_DATA"].map(setting);
  const folder = await Deno.realPath(await Deno.makeTempDir());
  stack.defer(() => Deno.remove(folder, { recursive: true }));
  const [db, secondDb] = ["staging", "other"].map((name) => `site_${Deno.pid}_${name}`);
  await Deno.mkdir(`${folder}/data/filestore`, { recursive: true });
  for (const name of [db, secondDb]) {
    await sql("postgres", `CREATE DATABASE ${name} TEMPLATE ${template}`);
    stack.defer(() => sql("postgres", `DROP DATABASE ${name} WITH (FORCE)`));
  }
  await run(["cp", "-r", `${data}/filestore/${template}`, `${folder}/data/filestore/${db}`]);
  const odoo = [...odooCommand(), "-c", "/dev/null", "-D", `${folder}/data`, `--logfile=${folder}/odoo.log`];
  await run([...odoo, "-d", db, "-i", "auth_oauth", "--stop-after-init", "--no-http"]);

  const odooPorts = { http: freePort(), gevent: freePort() };
  const flags = `--workers=2 --max-cron-threads=0 --proxy-mode --no-database-list --db-filter=^site_${Deno.pid}_
    --http-interface=127.0.0.1 --http-port=${odooPorts.http} --gevent-port=${odooPorts.gevent}
    --limit-time-real=600 --limit-time-cpu=600 --limit-memory-soft=0 --limit-memory-hard=0`.split(/\s+/);
  start(stack, [...odoo, ...flags], { stop: "SIGTERM" });

  await makeCertificates(folder);
  const [user, password] = BASIC_AUTH.split(/:(.*)/);
  await Deno.writeTextFile(
    `${folder}/passwords`,
    `${user}:{SHA}${createHash("sha1").update(password).digest("base64")}\n`,
  );
  const ports = { gated: freePort(), basic: freePort(), open: freePort(), own: freePort(), bare: freePort() };
  await Deno.writeTextFile(`${folder}/nginx.conf`, nginxConfig(ports, odooPorts));
  const nginx = ["/usr/sbin/nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"];
  await run([...nginx, "-t"]);
  start(stack, nginx, { stop: "SIGTERM" });
  await untilHealthy(odooPorts.http);
  await eventually("nginx has started", () => Deno.stat(`${folder}/nginx.pid`).catch(() => false));

  const as = (user) => logIn(odooPorts.http, db, user);
  const urls = Object.fromEntries(Object.entries(ports).map(([name, port]) => [name, `https://localhost:${port}`]));
  return {
    db,
    folder,
    ports,
    urls,
    as,
    rpc: await as({ login: "admin", password: "admin" }),
    /** All that it takes to get in. */
    env: {
      ODOO_URL: urls.gated,
      ODOO_DB: db,
      ODOO_LOGIN: "admin",
      ODOO_PASSWORD: "admin",
      ODOO_BASIC_AUTH: BASIC_AUTH,
      ODOO_HEADERS: JSON.stringify({ "X-Token": TOKEN }),
      ODOO_CA_FILE: `${folder}/ca.pem`,
    },
    log: () => Deno.readTextFile(`${folder}/access.log`),
    /** Ends every session but those of `rpc`, which logs in again. */
    async loseSessions() {
      await run(["find", `${folder}/data/sessions`, "-type", "f", "-delete"]);
      this.rpc = await as({ login: "admin", password: "admin" });
    },
    /** nginx answers 502 until the returned value is disposed of. */
    down() {
      Deno.writeTextFileSync(`${folder}/down`, "");
      return { [Symbol.dispose]: () => Deno.removeSync(`${folder}/down`) };
    },
  };
}
