/** A click that may open the browser's file chooser. */
import { basename } from "node:path";
import { catchChooser } from "../../browser/file_chooser.ts";
import { Failure } from "../../core/failure.ts";
import type { Screen } from "../screen/screen.ts";

/** Makes the click, and gives `file` to the chooser. @throws if there is a chooser and no file, or the reverse. */
export async function clickForFile(
  screen: Screen,
  what: string,
  file: string | undefined,
  click: () => Promise<void>,
): Promise<void> {
  const choose = await catchChooser(screen.tab, click, screen.signal);
  if (!choose && !file) return;
  if (!choose) throw new Failure("bad_argument", `${what} was clicked, but asked for no file: none was uploaded.`);
  if (!file) throw new Failure("bad_argument", `${what} asks for a file. Click it again with file, a path.`);
  const requests = screen.requestCount;
  await screen.emit("upload");
  if (!await choose([file])) throw new Failure("unsupported", `${what} opens a file picker that cannot be answered.`);
  await screen.settle();
  screen.journal.note(`${screen.requestCount > requests ? "uploaded" : "chose the file"} ${basename(file)}`);
}
