/** Debian packages. */
import { globSync } from "node:fs";
import { exists, isRoot, run, withProgress } from "./shell.ts";

const asRoot = (command: string[]): string[] => isRoot ? command : ["sudo", ...command];
let updated: Promise<string> | undefined;

function updateLists(): Promise<string> {
  return updated ??= run(asRoot(["apt-get", "update"]), { stdin: "inherit" });
}

/** apt runs once at a time. */
let turn: Promise<unknown> = Promise.resolve();

/** Installs those of `packages` that are missing. `otherWays` ends the advice to someone who is not on Debian. */
export async function install(
  packages: string[],
  otherWays = ", start Docker, or name an Odoo in .env",
): Promise<void> {
  if (!await exists("/etc/debian_version")) {
    throw new Error(`Not Debian: install ${packages.slice(0, 3).join(", ")} yourself${otherWays}.`);
  }
  const present = (await run(["dpkg-query", "-W", "-f", "${db:Status-Status} ${Package} ${Provides}\n"])).split("\n")
    .filter((line) => line.startsWith("installed ")).flatMap((line) => line.split(/[ ,]+/));
  const missing = packages.filter((name) => !present.includes(name));
  if (!missing.length) return;
  const command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "--no-install-recommends"];
  const installing = turn.then(() =>
    withProgress(`Installing with apt: ${missing.join(" ")}`, async () => {
      await updateLists();
      await run(asRoot([...command, ...missing]), { stdin: "inherit" });
    })
  );
  turn = installing.catch(() => {});
  await installing;
}

/**
 * Downloads a package of another Debian release into `folder`, through an apt state of its own: nothing of that release
 * is installed. @returns its file, and with `withDependencies` those of all that it needs.
 */
export async function download(
  release: string,
  name: string,
  folder: string,
  withDependencies: boolean,
): Promise<string[]> {
  const mirrors = () => run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]);
  const [mirror] = (await mirrors() || await updateLists().then(mirrors)).split("\n");
  const archives = `${folder}/cache/archives`;
  for (const part of [`${folder}/lists`, archives]) await Deno.mkdir(`${part}/partial`, { recursive: true });
  const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
  await Deno.writeTextFile(`${folder}/sources.list`, `deb [signed-by=${keyring}] ${mirror} ${release} main\n`);
  await Deno.writeTextFile(`${folder}/status`, "");
  const apt = [
    "apt-get",
    ...[
      `Dir::Etc::sourcelist=${folder}/sources.list`,
      "Dir::Etc::sourceparts=-",
      `Dir::State::lists=${folder}/lists`,
      `Dir::State::status=${folder}/status`,
      `Dir::Cache=${folder}/cache`,
    ].flatMap((option) => ["-o", option]),
  ];
  await run([...apt, "update"]);
  const command = withDependencies ? ["install", "--download-only", "--no-install-recommends", "-y"] : ["download"];
  await run([...apt, ...command, name], { cwd: archives });
  return globSync(`${archives}/*.deb`);
}
