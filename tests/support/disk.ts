import { isRoot, run } from "../../scripts/setup/shell.ts";

/** A small file system of its own, which can be filled. Mounting it takes root. */
export async function smallDisk() {
  const path = await Deno.realPath(await Deno.makeTempDir());
  const isMounted = isRoot &&
    await run(["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", path]).then(() => true, () => false);
  if (!isMounted) return void await Deno.remove(path);
  return {
    path,
    fill: () => Deno.writeFile(`${path}/filler`, new Uint8Array(2 ** 23 + 1)).catch(() => {}),
    free: () => Deno.remove(`${path}/filler`).catch(() => {}),
    async [Symbol.asyncDispose]() {
      await run(["umount", "--lazy", path]);
      await Deno.remove(path);
    },
  };
}
