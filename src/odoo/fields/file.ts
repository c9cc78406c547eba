/** Fields that take a file. */
import { basename } from "node:path";
import { setFiles } from "../../browser/input.ts";
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import { isRecord } from "../../core/result.ts";
import { refuse, unquoted } from "../../core/values.ts";
import { ENTRY, type Handle } from "../../page/protocol.ts";
import { isEmpty } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { clears, EMPTY } from "./choice.ts";
import { editOf, linkNamed } from "./tags.ts";
import { type Driver, part, present, type Wanted } from "./write.ts";

/** The real paths of files to upload. */
export async function allowedFiles({ options }: Screen, paths: string[]): Promise<string[]> {
  if (!options.resolveUploads) throw new Failure("forbidden", "No file may be uploaded here.");
  return await options.resolveUploads(paths);
}

/** Hands files to a file input, as its chooser would. */
export async function upload(screen: Screen, input: Handle, files: string[]): Promise<void> {
  await screen.emit("upload");
  const expression = `globalThis.${ENTRY}.element(${JSON.stringify(JSON.stringify(input))})`;
  await setFiles(screen.tab, expression, files, screen.signal);
  await screen.settle();
}

function pathsIn(name: string, value: unknown): string[] {
  const given = [unquoted(value)].flat();
  const paths = given.map((item) => isRecord(item) ? item.file : undefined).filter((path) => typeof path === "string");
  return paths.length && paths.length === given.length ? paths : refuse(name, `{"file": "path"}`, value);
}

export const file: Driver<"file", Wanted | undefined> = async ({ screen, ref, field, value, control }) => {
  if (clears(value)) {
    if (isEmpty(field.value)) return EMPTY;
    if (!control.clear) throw new Failure("readonly", `${field.name} cannot be cleared here.`);
    // An image shows its buttons only under the pointer.
    await screen.hover(`The field ${field.name}`, () => Promise.resolve(control.area));
    await screen.click(`The Clear button of ${field.name}`, () => Promise.resolve(control.clear));
    return EMPTY;
  }
  const files = await allowedFiles(screen, pathsIn(field.name, value));

  const requests = screen.requestCount;
  await upload(screen, control.input, files);
  const form = await screen.profile.form(ref);
  const now = form?.fields.find(({ name }) => name === field.name)?.value;
  // A screen that is no form, such as that of an import, sends the file off at once and empties its input.
  if (!form?.model && isEmpty(now) && screen.requestCount > requests) {
    screen.journal.note(`uploaded ${basename(files[0])}`);
    screen.worthShowing = true;
    return undefined;
  }
  const isOld = field.type === "binary" && now === field.value &&
    !String(now).includes(` ${Deno.statSync(files[0]).size} bytes`);
  if (isOld && now) throw new Failure("invalid", `Odoo kept the file that ${field.name} had.`);
  return { inWords: files.map((path) => basename(path)).join(", "), holds: (stored) => !isEmpty(stored) };
};

/** Files are added to those in place. */
export const attachments: Driver<"attachments"> = async (write) => {
  const { screen, field, value, control } = write;
  const { add, remove = clears(value) ? control.files.map(({ id }) => ({ id })) : [] } = editOf(field.name, value);
  const files = add.length ? await allowedFiles(screen, pathsIn(field.name, add)) : [];
  const leaving = new Set(remove.map((name) => linkNamed(field.name, name, control.files).id));
  for (const id of leaving) {
    await screen.click("The file's cross", part(write, ({ files }) => files.find((file) => file.id === id)?.remove));
  }
  for (const some of control.takesOne ? files.map((file) => [file]) : [files]) {
    if (some.length) await upload(screen, (await present(write)).input, some);
  }
  const kept = control.files.filter(({ id }) => !leaving.has(id));
  const names = [...kept.map(({ name }) => name), ...files.map((path) => basename(path))].sort();
  return {
    inWords: inWords(names),
    holds: (stored) => Array.isArray(stored) && String(stored.map(({ name }) => name).sort()) === String(names),
  };
};
