import { findBrowser } from "../../src/browser/find.ts";
import { eventually } from "./hands.ts";

const proc = (pid, file) => Deno.readTextFile(`/proc/${pid}/${file}`).catch(() => "");

export async function isAlive(pid) {
  return /^\d+ \(.*\) [^Z]/.test(await proc(pid, "stat"));
}

export async function childrenOf(pid) {
  const threads = await Array.fromAsync(Deno.readDir(`/proc/${pid}/task`));
  const lists = await Promise.all(threads.map(({ name }) => proc(pid, `task/${name}/children`)));
  return lists.join(" ").split(" ").filter(Boolean).map(Number);
}

export const environmentOf = (pid) => proc(pid, "environ");

/** A browser such as a person would start for `--attach`. */
export async function personsBrowser(preferences = {}) {
  const profile = await Deno.makeTempDir();
  await Deno.mkdir(`${profile}/Default`);
  await Deno.writeTextFile(`${profile}/Default/Preferences`, JSON.stringify(preferences));
  const flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--window-size=1440,1000"];
  const args = [...flags, "--remote-debugging-port=0", `--user-data-dir=${profile}`, "about:blank"];
  if (Deno.uid() === 0) args.push("--no-sandbox");
  const child = new Deno.Command(findBrowser(), { args, stdout: "null", stderr: "null" }).spawn();
  const portFile = () => Deno.readTextFile(`${profile}/DevToolsActivePort`).catch(() => "");
  await eventually("the browser listens", portFile, 30_000);
  const port = (await portFile()).split("\n")[0];
  return {
    port,
    pid: child.pid,
    pages: async () => (await (await fetch(`http://127.0.0.1:${port}/json`)).json()).filter((t) => t.type === "page"),
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.status;
      await Deno.remove(profile, { recursive: true }).catch(() => {});
    },
  };
}

/** The resident memory of one process, now or at its highest, in MB. */
export async function memoryOf(pid, measure = "VmRSS") {
  return Number((await proc(pid, "status")).match(new RegExp(`${measure}:\\s+(\\d+)`))[1]) / 1024;
}

/** The processor time that a process has used, in ms. Linux counts it in hundredths of a second. */
export async function cpuOf(pid) {
  const fields = (await proc(pid, "stat")).split(") ").at(-1).split(" ");
  return 10 * (Number(fields[11]) + Number(fields[12]));
}
