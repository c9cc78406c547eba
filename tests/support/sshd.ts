// An sshd on loopback, which lets in the user who runs the tests.
import { userInfo } from "node:os";
import { freePort, isRoot, run } from "../../scripts/setup/shell.ts";
import { eventually } from "./hands.ts";

/** `env` is the environment of its sessions. `entry(alias)` is its part of an ssh config. */
export async function startSshd(env) {
  const folder = await Deno.makeTempDir();
  const port = freePort();
  for (const key of ["host", "user"]) {
    await run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", `${folder}/${key}`]);
  }
  await Deno.writeTextFile(`${folder}/known`, `[127.0.0.1]:${port} ${await Deno.readTextFile(`${folder}/host.pub`)}`);
  await Deno.writeTextFile(
    `${folder}/config`,
    `ListenAddress 127.0.0.1:${port}
    HostKey ${folder}/host
    AuthorizedKeysFile ${folder}/user.pub
    PidFile none
    StrictModes no
    UsePAM ${isRoot ? "yes" : "no"}
    LogLevel VERBOSE
    SetEnv ${Object.entries(env).map(([name, value]) => `"${name}=${value}"`).join(" ")}\n`,
  );
  if (isRoot) await Deno.mkdir("/run/sshd", { recursive: true });
  const child = new Deno.Command("/usr/sbin/sshd", { args: ["-D", "-f", `${folder}/config`, "-E", `${folder}/log`] })
    .spawn();
  const log = () => Deno.readTextFile(`${folder}/log`).catch(() => "");
  await eventually("sshd listens", async () => (await log()).includes("Server listening"));
  return {
    port,
    connections: async () => (await log()).match(/^Connection from/gm)?.length ?? 0,
    entry: (alias, key = `${folder}/user`) =>
      `Host ${alias}
        HostName 127.0.0.1
        Port ${port}
        User ${userInfo().username}
        IdentityFile ${key}
        IdentitiesOnly yes
        IdentityAgent none
        UserKnownHostsFile ${folder}/known\n`,
    async [Symbol.asyncDispose]() {
      child.kill();
      await child.status;
      await Deno.remove(folder, { recursive: true });
    },
  };
}
