import { writeFile } from "node:fs/promises";
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { Failure, messageOf, unlessThrows } from "./failure.ts";

const exists = (path: string): boolean => Boolean(unlessThrows(() => Deno.lstatSync(path)));

/** `path` with its links followed, as far as it exists. */
function real(path: string): string {
  return exists(path) || dirname(path) === path ? Deno.realPathSync(path) : join(real(dirname(path)), basename(path));
}

/** Whether `path` lies below `folder` once links are followed. A link to nowhere lies below nothing. */
export function isBelow(folder: string, path: string): boolean {
  const way = unlessThrows(() => relative(real(folder), real(path))) ?? "";
  return way !== "" && way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/**
 * Where a `path` argument may be written.
 * @throws `forbidden` outside the output folder, `bad_argument` for another extension.
 */
export function outputPath(outputDir: string, path: string, extension: string): string {
  const target = resolve(outputDir, extname(path) ? path : path + extension);
  if (!isBelow(outputDir, target)) {
    throw new Failure("forbidden", `Files are written only under ${outputDir}. Give a path relative to it.`);
  }
  if (extname(target).toLowerCase() !== extension) {
    throw new Failure("bad_argument", `The path must end in ${extension}.`);
  }
  return target;
}

/** A path in `folder` that no file has: `name`, else `name (2)` and so on. */
export function freePath(folder: string, name: string): string {
  const safe = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_").replace(/^\.+/, "") || "file";
  const extension = extname(safe);
  for (let n = 1;; n++) {
    const path = join(folder, n === 1 ? safe : `${basename(safe, extension)} (${n})${extension}`);
    if (!exists(path)) return path;
  }
}

/** The same, for a file that is named after the present time. */
export const stampedPath = (folder: string, extension: string): string =>
  freePath(folder, new Date().toISOString().replace(/\D/g, "").slice(0, 14) + extension);

/** Writes a file whole or not at all, so a full disk leaves the one before. @throws `forbidden` */
export async function writeOutput(path: string, data: Uint8Array | string | AsyncIterable<string>): Promise<void> {
  const draft = join(dirname(path), `.${crypto.randomUUID()}.tmp`);
  try {
    await Deno.mkdir(dirname(path), { recursive: true });
    await writeFile(draft, data);
    await Deno.rename(draft, path);
  } catch (error) {
    await Deno.remove(draft).catch(() => {});
    throw new Failure("forbidden", `${path} cannot be written: ${messageOf(error).replace(draft, path)}`);
  }
}
