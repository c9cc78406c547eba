/** Which files a run takes, and their text. */
import { isUtf8 } from "node:buffer";
import { join, relative, sep } from "node:path";
import { Failure, messageOf } from "../../core/failure.ts";
import { Fault, LIMITS } from "./yaml.ts";

/** `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

const isScenario = (name: string): boolean => /\.(ya?ml|json)$/i.test(name) && !/\.schema\.json$/i.test(name);

function filesIn(folder: string): string[] {
  return [...Deno.readDirSync(folder)].filter(({ name }) => !name.startsWith(".")).flatMap(({ name, isDirectory }) =>
    isDirectory ? filesIn(join(folder, name)) : isScenario(name) ? [join(folder, name)] : []
  );
}

function filesAt(path: string): string[] {
  try {
    const files = Deno.statSync(path).isDirectory ? filesIn(path) : [path];
    if (!files.length) throw new Error("it holds no .yaml, .yml or .json file.");
    return files.map((file) => relative(Deno.realPathSync("."), Deno.realPathSync(file)).replaceAll(sep, "/"));
  } catch (error) {
    throw new Failure("bad_argument", `Cannot run ${path}: ${messageOf(error)}`);
  }
}

/**
 * The files that the paths stand for, relative to the working folder: each once, and in one order on every machine.
 * @throws `bad_argument` for a path that leads to none.
 */
export function findScenarios(paths: string[]): string[] {
  return [...new Set(paths.flatMap(filesAt))].sort();
}

export function shardOf<T>(items: T[], { index, count }: Shard): T[] {
  return items.filter((_item, position) => position % count === index - 1);
}

/** @throws a `Fault` for a file that is too large, unreadable or not UTF-8. */
export function textOf(file: string): string {
  let bytes: Uint8Array;
  try {
    const { isFile, size } = Deno.statSync(file);
    if (!isFile) throw new Error("This is not a file.");
    if (size > LIMITS.bytes) throw new Error(`A file may hold ${LIMITS.bytes} bytes at most.`);
    bytes = Deno.readFileSync(file);
  } catch (error) {
    throw new Fault(1, messageOf(error));
  }
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes)) return text;
  throw new Fault(text.split("\ufffd")[0].split("\n").length, "This is not UTF-8 text. Save the file as UTF-8.");
}
