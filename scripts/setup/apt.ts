/** Debian packages. */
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

/** Downloads a package of Debian sid into `folder`, through an apt state of its own: nothing of sid is installed. */
export async function downloadFromSid(name: string, folder: string): Promise<string> {
  const mirrors = () => run(["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", "Label: Debian"]);
  const [mirror] = (await mirrors() || await updateLists().then(mirrors)).split("\n");
  for (const part of ["lists/partial", "cache/archives/partial"]) {
    await Deno.mkdir(`${folder}/${part}`, { recursive: true });
  }
  const keyring = "/usr/share/keyrings/debian-archive-keyring.gpg";
  await Deno.writeTextFile(`${folder}/sid.list`, `deb [signed-by=${keyring}] ${mirror} sid main\n`);
  const apt = [
    "apt-get",
    ...[
      `Dir::Etc::sourcelist=${folder}/sid.list`,
      "Dir::Etc::sourceparts=-",
      `Dir::State::lists=${folder}/lists`,
      `Dir::Cache=${folder}/cache`,
    ].flatMap((option) => ["-o", option]),
  ];
  await run([...apt, "update"]);
  await run([...apt, "download", name], { cwd: folder });
  const file = (await Array.fromAsync(Deno.readDir(folder))).find((entry) => entry.name.endsWith(".deb"))!;
  return `${folder}/${file.name}`;
}
