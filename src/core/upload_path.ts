import { relative, resolve, sep } from "node:path";
import { Failure, unlessThrows } from "./failure.ts";
import { isBelow } from "./output_path.ts";

const MAX_UPLOAD_BYTES = 128 * 1024 * 1024;

/**
 * The real path of a file that may be sent to Odoo: one under `folders`, the first of which a relative path starts from.
 * @throws `forbidden` for any other, for a dotfile or one in a dot folder, and for the env file.
 */
export function uploadPath(path: string, folders: string[], envFile: string | undefined): string {
  const asked = folders.map((folder) => resolve(folder, path));
  const target = asked.find((candidate) => sizeOf(candidate) !== undefined) ?? asked[0];
  const homes = folders.filter((folder) => isBelow(folder, target));
  if (!homes.length) throw new Failure("forbidden", `Files are read only from ${[...new Set(folders)].join(", ")}.`);
  const size = sizeOf(target);
  if (size === undefined) throw new Failure("not_found", `There is no file ${target}.`);
  const real = Deno.realPathSync(target);
  const isHidden = (home: string): boolean =>
    relative(Deno.realPathSync(home), real).split(sep).some((name) => name.startsWith("."));
  if (homes.every(isHidden) || (envFile && real === Deno.realPathSync(envFile))) {
    throw new Failure("forbidden", "Dotfiles and the env file are never uploaded.");
  }
  if (size > MAX_UPLOAD_BYTES) {
    throw new Failure("too_large", `A file may have ${MAX_UPLOAD_BYTES} bytes; this has ${size}.`);
  }
  return real;
}

function sizeOf(path: string): number | undefined {
  const stats = unlessThrows(() => Deno.statSync(path));
  return stats?.isFile ? stats.size : undefined;
}
