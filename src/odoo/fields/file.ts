/** Fields that take a file. */
import { basename } from "node:path";
import { setFiles } from "../../browser/input.ts";
import { isRecord } from "../../core/result.ts";
import { uploadPath } from "../../core/upload_path.ts";
import { refuse, unquoted } from "../../core/values.ts";
import { ENTRY, type Handle } from "../../page/protocol.ts";
import { isEmpty } from "../display.ts";
import type { Screen } from "../screen.ts";
import type { Driver } from "./write.ts";

/** The real paths of files that may be uploaded. */
export async function allowedFiles({ config, session }: Screen, paths: string[]): Promise<string[]> {
  const folders = [Deno.cwd(), config.outputDir, ...await session.roots()];
  return paths.map((path) => uploadPath(path, folders, config.envFile));
}

/** Hands files to a file input, as its chooser would. */
export async function upload(screen: Screen, input: Handle, files: string[]): Promise<void> {
  await setFiles(
    screen.tab,
    `globalThis.${ENTRY}.element(${JSON.stringify(JSON.stringify(input))})`,
    files,
    screen.signal,
  );
  await screen.settle();
}

export const file: Driver<"file"> = async ({ screen, field, value, control }) => {
  const given = [unquoted(value)].flat();
  const paths = given.map((item) => isRecord(item) ? item.file : undefined).filter((path) => typeof path === "string");
  if (!paths.length || paths.length < given.length) refuse(field.name, `{"file": "path"}`, value);
  const files = await allowedFiles(screen, paths);
  await upload(screen, control.input, files);
  return { inWords: files.map((path) => basename(path)).join(", "), holds: (stored) => !isEmpty(stored) };
};
