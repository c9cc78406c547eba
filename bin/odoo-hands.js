#!/usr/bin/env node
// Starts the bundle with the Deno that npm installed beside it. That is an optional dependency only because
// `deno task` would run a plain one in place of itself.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import process from "node:process";
import { fileURLToPath } from "node:url";

// This gives the program's path, also where install scripts are off. The package's launcher would pass on no signal.
const deno = createRequire(import.meta.url)("deno/install_api.cjs").runInstall();
const bundle = fileURLToPath(new URL("../dist/odoo-hands.js", import.meta.url));
const child = spawn(deno, ["run", "-A", "--no-config", bundle, ...process.argv.slice(2)], { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
