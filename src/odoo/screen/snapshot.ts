/** The state of the screen that is compared before and after an action. */
import type { FormState, Scene, Table } from "../../../profiles/profile.ts";
import type { Seen } from "../../page/protocol.ts";
import type { PageLine } from "../../page/reader/read.ts";
import type { Screen } from "./screen.ts";

export interface FormSnapshot extends Seen<FormState> {
  lists: Map<string, Seen<Table>>;
}

export interface Snapshot {
  scene: Seen<Scene>;
  /** By layer. */
  forms: (FormSnapshot | undefined)[];
  /** The alerts and headings of the top layer. */
  texts: string[];
  /** All the text of the top layer. */
  lines: PageLine[];
}

export async function readForm(screen: Screen, layer: number): Promise<FormSnapshot | undefined> {
  const form = await screen.profile.form({ layer });
  if (!form) return undefined;
  const lists = new Map<string, Seen<Table>>();
  await Promise.all(
    form.fields.filter((field) => field.role === "lines" && !field.hidden).map(async ({ name }) => {
      const table = await screen.profile.table(layer, name);
      if (table) lists.set(name, table);
    }),
  );
  return { ...form, lists };
}

export async function readSnapshot(screen: Screen): Promise<Snapshot> {
  const { scene } = screen;
  const layers = screen.tab.dialog ? [] : Array.from({ length: screen.layer + 1 }, (_, layer) => layer);
  const [texts, lines, ...forms] = await Promise.all([
    layers.length ? screen.profile.texts(screen.layer) : [],
    layers.length ? screen.page.lines(screen.layer) : [],
    ...layers.map((layer) => readForm(screen, layer)),
  ]);
  return { scene, forms, texts, lines };
}
