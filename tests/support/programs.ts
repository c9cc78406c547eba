/**
 * Puts shell scripts into `folder` in place of programs, and gives the PATH that finds them first.
 * Docker and systemd are always replaced, so that no test asks this machine's own.
 */
export async function pathWith(folder, scripts = {}) {
  await Deno.mkdir(folder, { recursive: true });
  for (const [name, script] of Object.entries({ docker: "exit 1", systemctl: "exit 1", ...scripts })) {
    await Deno.writeTextFile(`${folder}/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return `${folder}:${Deno.env.get("PATH")}`;
}
