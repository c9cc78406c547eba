/** What a person enters into one form, row or search bar. The values are the web client's own, so corrections collapse. */
import type { Field, FieldRef, Profile, Row } from "../../../profiles/profile.ts";
import type { Act, Edit, Entered, SearchState } from "./reports.ts";

interface Touch extends Edit {
  before: string;
  /** Of a cell: its row's key, and the number of lines on the pages before. */
  key?: string;
  offset?: number;
  /** What a product's configurator had chosen when it opened. */
  proposed?: Record<string, string>;
}

/** A section or a note is a line of this kind. */
const LINE_KIND = "display_type";

export class Entry {
  /** The click that would be a step if it turned out to open a form's dialog, such as Add on a list of contacts. */
  opener?: Act;
  readonly #form?: { model?: string; id?: number };
  /** The last one comes last. */
  #touches: Touch[] = [];
  /** By list, the keys of the rows that it had at first. */
  readonly #known = new Map<string | undefined, Set<string>>();
  #texts?: Set<string>;
  #search?: Promise<SearchState | undefined>;

  constructor(readonly profile: Profile, readonly layer: number) {
    const { model, id } = profile.form({ layer }) ?? {};
    this.#form = { model, id };
  }

  get hasTouches(): boolean {
    return this.#touches.length > 0;
  }

  #rows(list: string | undefined): Row[] {
    return this.profile.table(this.layer, list)?.rows ?? [];
  }

  /** Call it before a list can get a new row. */
  noteRows(list: string | undefined): Set<string> {
    const known = this.#known.get(list) ?? new Set(this.#rows(list).map(({ key }) => key));
    this.#known.set(list, known);
    return known;
  }

  /** Call it before the field can change. */
  touch(ref: FieldRef, typed?: string): Field | undefined {
    const { profile, layer } = this;
    const { name, row } = ref;
    const owner = profile.form(ref);
    const field = owner?.fields.find((field) => field.name === name && !field.hidden);
    if (!field) return undefined;
    if (field.role === "lines") return this.noteRows(name) && field;
    const key = row && this.#rows(row.list)[row.line]?.key;
    const known = this.#touches.find((touch) =>
      touch.field.name === name && touch.key === key && touch.line?.list?.name === row?.list
    );
    const list = row?.list ? profile.form({ layer })?.fields.find(({ name }) => name === row.list) : undefined;
    const line = row && { list, number: row.line, isNew: Boolean(list) && !this.noteRows(row.list).has(key ?? "") };
    const touch: Touch = known ??
      { field, model: owner?.model, before: JSON.stringify(field.value), hasChanged: false, key, line };
    const control = profile.control(ref);
    if ("domain" in control) touch.source = { model: control.model, domain: control.domain, context: control.context };
    touch.typed = typed ?? touch.typed;
    const kind = line?.isNew &&
      owner?.fields.find(({ name, value }) => name === LINE_KIND && value && value !== "product");
    const isKindNew = kind && !this.#touches.some((other) => other.key === key && other.field.name === LINE_KIND);
    if (isKindNew) this.#touches.push({ field: kind, before: "", hasChanged: true, key, line });
    this.#touches = [...this.#touches.filter((other) => other !== touch), touch];
    return field;
  }

  /** Call it at each gesture in a dialog of the last field. It keeps the attributes that were chosen otherwise. */
  noteConfigurator(): void {
    const [touch, attributes] = [this.#touches.at(-1), this.profile.configurator?.()?.attributes];
    if (!touch || !attributes) return;
    const chosen = attributes.map(({ name, values }) => [name, values.find(({ selected }) => selected)?.name ?? ""]);
    const proposed = touch.proposed ??= Object.fromEntries(chosen);
    const others = chosen.filter(([name, value]) => value && value !== proposed[name]);
    touch.attributes = others.length ? Object.fromEntries(others) : undefined;
  }

  /** @returns whether that line was added during this entry, so that nothing is left to tell of it. */
  dropLine(list: string, number: number): boolean {
    const { key } = this.#rows(list)[number];
    if (this.noteRows(list).has(key)) return false;
    this.#touches = this.#touches.filter((touch) => touch.key !== key);
    return true;
  }

  /** Takes note of a gesture in the search bar or its menus. `text` is what the bar's input holds. */
  touchSearch(text = ""): void {
    this.#texts ??= new Set();
    if (text.trim()) this.#texts.add(text.trim());
  }

  async #readSearch(texts: string[]): Promise<SearchState | undefined> {
    const { profile, layer } = this;
    const bar = profile.searchBar?.(layer);
    if (!bar) return undefined;
    const active = (await profile.searchItems?.(layer) ?? []).filter(({ active }) => active);
    // An entry with periods is on whenever one of them is.
    const items = active.filter((item) =>
      !active.some((other) => other.minor && other.name.startsWith(`${item.name}:`))
    );
    const of = (kind: string) => items.filter((item) => item.kind === kind).map(({ name, label }) => ({ name, label }));
    const facets = bar.facets.map(({ label }) => label);
    const facetOf = (text: string): string | undefined =>
      facets.find((label) => label.toLowerCase().includes(text.toLowerCase()));
    const kept = texts.filter((text) =>
      facetOf(text) && !texts.some((other) => other !== text && other.includes(text) && facetOf(other))
    );
    const fieldOf = (text: string): string | undefined =>
      bar.fields.find(({ label }) => facetOf(text)?.startsWith(`${label}:`))?.name;
    const isKnown = (facet: string): boolean =>
      kept.some((text) => facetOf(text) === facet) || active.some(({ label }) => facet.includes(label));
    return {
      filters: of("filter"),
      group_by: of("group_by"),
      favorite: of("favorite")[0]?.label,
      texts: kept.map((text) => ({ text, field: fieldOf(text) })),
      others: facets.filter((facet) => !isKnown(facet)),
    };
  }

  /** Call it before the gesture that ends this entry can have an effect. */
  end(): void {
    if (this.#texts) this.#search = this.#readSearch([...this.#texts]);
  }

  /** Odoo may give an unsaved line a new key. It is then the row in its place, unless that is another's. */
  #lineOf({ key, line }: Touch): number {
    const list = line?.list?.name;
    const rows = this.#rows(list);
    const own = rows.findIndex((row) => row.key === key);
    const other = line && rows[line.number]?.key;
    const isFree = other && !this.noteRows(list).has(other) && !this.#touches.some((touch) => touch.key === other);
    return own < 0 && isFree ? line.number : own;
  }

  /** Takes the values that the fields have now, if their form is still there. */
  refresh(): void {
    const { profile, layer } = this;
    if (!this.hasTouches || profile.scene().dialogs.length < layer) return;
    const { model, id } = profile.form({ layer }) ?? {};
    if (model !== this.#form?.model || (this.#form?.id && id !== this.#form.id)) return;
    const lines = this.#touches.map((touch) => touch.line ? this.#lineOf(touch) : 0);
    for (const [index, touch] of this.#touches.entries()) {
      if (lines[index] < 0) continue;
      const row = touch.line && { list: touch.line.list?.name, line: lines[index] };
      const { fields = [] } = profile.form({ layer, row }) ?? {};
      const field = fields.find(({ name }) => name === touch.field.name);
      if (!field) continue;
      const twin = fields.find(({ name }) => field.isBroaderTwin && name === field.twin);
      const offset = row?.list ? profile.table(layer, row.list)?.offset : 0;
      Object.assign(touch, { field, twin, offset, hasChanged: JSON.stringify(field.value) !== touch.before });
      if (touch.line && row) {
        Object.assign(touch, { key: this.#rows(row.list)[row.line].key, line: { ...touch.line, number: row.line } });
      }
    }
  }

  /** Without the search, which may take a moment to read. */
  get soFar(): Entered {
    const edits = this.#touches.map(({ before: _, key: __, proposed: ___, offset = 0, line, ...edit }): Edit => ({
      ...edit,
      line: line && { ...line, number: line.number + offset },
    }));
    return { layer: this.layer, edits };
  }

  async whole(): Promise<Entered> {
    return { ...this.soFar, search: await this.#search };
  }
}
