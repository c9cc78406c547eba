/** What has been typed into a page in the website editor. No record holds it until Odoo has saved the page's views. */
import { squeezed } from "../../core/difference.ts";
import { Failure } from "../../core/failure.ts";
import type { Screen } from "../screen/screen.ts";
import type { Connection } from "../tab/connection.ts";

const typed = new WeakMap<Connection, string[]>();

export function notePageEdit({ connection }: Screen, text: string): void {
  typed.getOrInsert(connection, []).push(...text.split("\n").map(squeezed).filter(Boolean));
}

const compact = (text: string): string => text.replace(/[\s\u200b\ufeff]/g, "").toLowerCase();

/** Runs `save`, and then asks the server for the page. @throws `invalid` if that lacks words which the editor showed. */
export async function savingPage(screen: Screen, save: () => Promise<void>): Promise<void> {
  const { connection, scene: { location: { url } } } = screen;
  const texts = typed.get(connection);
  if (!texts || !url?.startsWith("/@/") || screen.layer) return await save();
  const shown = compact(await screen.page.visibleText());
  await save();
  typed.delete(connection);
  const path = (screen.scene.location.url ?? url).slice("/@".length);
  const html = await (await connection.rpc.fetch(path, {}, screen.signal)).text();
  const stored = compact(await screen.page.textOfHtml(html));
  const lost = texts.find((text) => shown.includes(compact(text)) && !stored.includes(compact(text)));
  if (lost) throw new Failure("invalid", `The editor has closed, but the page that Odoo now serves lacks "${lost}".`);
  screen.journal.note(`saved the page ${path}`);
}
