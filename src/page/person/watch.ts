/** Listens to a person's clicks and keys, ahead of the page's own handlers, and tells the driver what they mean. */
import type { Profile } from "../../../profiles/profile.ts";
import { Entry } from "./entry.ts";
import { fieldAt, type Meaning, meaningOfClick, meaningOfDrag, nameOfTarget } from "./meaning.ts";
import type { Act, Entered, PersonEvent } from "./reports.ts";

/** A pointer that moves further while it is pressed is dragging. */
const DRAG_PIXELS = 20;
/** Odoo answers a key with Alt by a click of its own, within this time. */
const HOTKEY_MS = 1_000;

export class PersonWatch {
  /** Set while it is on: the texts that a tour's trigger must not rely on. */
  #avoided?: string[];
  #isListening = false;
  #entry?: Entry;
  /** The entries that an act has ended, until the driver has asked for them. */
  readonly #ended = new Map<number, Entry>();
  /** The last of them, while a value that was typed just before the act may still be on its way into the record. */
  #settling?: Entry;
  #count = 0;
  /** Whether the last gesture was in a field or in the search bar, to which a menu that is open then belongs. */
  #wasIn?: "field" | "search";
  #typingIn?: Element;
  #pressed?: { el: Element; x: number; y: number; line?: number };
  #hotkeyAt = -Infinity;

  constructor(readonly profile: () => Profile, readonly tell: (event: PersonEvent) => void) {}

  /** Switches it on, or with `null` off. */
  set(avoided: string[] | null): void {
    this.#avoided = avoided ?? undefined;
    if (this.#isListening || !avoided) return;
    this.#isListening = true;
    const on = <Type extends keyof WindowEventMap>(
      type: Type,
      listener: (event: WindowEventMap[Type], el: Element) => void,
    ): void =>
      addEventListener(type, (event) => {
        const [el] = event.composedPath();
        const isPersons = event.isTrusted || (type === "click" && event.timeStamp - this.#hotkeyAt < HOTKEY_MS);
        if (!this.#avoided || !isPersons || !(el instanceof Element)) return;
        try {
          listener(event, el);
        } catch {
          this.#report(undefined, {
            does: "unknown",
            what: `used "${nameOfTarget(el)}", on a screen that could not be read`,
          });
        }
      }, true);
    on("pointerdown", ({ x, y }, el) => {
      this.freeze();
      this.#entry?.refresh();
      this.#pressed = { el, x, y, line: this.profile().regions(this.#layer).lineOf(el) };
    });
    on("pointerup", (event) => this.#onRelease(event));
    on("click", (_event, el) => this.#onClick(el));
    on("keydown", (event, el) => this.#onKey(event, el));
    on("beforeinput", (_event, el) => el !== this.#typingIn && this.#touchInput(el));
    on("input", (_event, el) => this.#onInput(el));
    on("change", (_event, el) => el === this.#typingIn && this.#report({ does: "commit" }));
  }

  get #layer(): number {
    return this.profile().scene().dialogs.length;
  }

  /** Takes the last values of the entry that was ended. From now on they could be a button's doing. */
  freeze(): void {
    this.#settling?.refresh();
    this.#settling = undefined;
  }

  /** The entry of that number, or with `null` the one under way, which this ends. */
  async entered(number: number | null): Promise<Entered | undefined> {
    const wanted = number ?? this.#end()?.number;
    const entry = this.#ended.get(wanted ?? NaN);
    this.#ended.delete(wanted ?? NaN);
    if (entry === this.#settling) this.freeze();
    return await entry?.whole();
  }

  #end(): PersonEvent["entered"] {
    const entry = this.#entry;
    this.#entry = undefined;
    if (!entry) return undefined;
    entry.end();
    entry.refresh();
    this.#ended.set(++this.#count, this.#settling = entry);
    const follow = (): void => {
      if (this.#settling !== entry) return;
      entry.refresh();
      requestAnimationFrame(follow);
    };
    if (entry.hasTouches) requestAnimationFrame(follow);
    return { ...entry.soFar, number: this.#count };
  }

  #report(input: PersonEvent["input"], act?: Act): void {
    const entered = act ? this.#end() : this.#entry && { ...this.#entry.soFar, number: 0 };
    this.tell({ type: "person", scene: this.profile().scene(), input, act, entered });
  }

  #inputOf(el: Element, does: "click" | "edit" | "select" | "editor" | "press", text?: string): PersonEvent["input"] {
    const state = this.profile().tourState?.(el, this.#avoided ?? []);
    const isSecret = el.matches("[type=password]");
    return state && { does, state, isSecret, text: isSecret ? "" : text, what: state.field ?? `"${nameOfTarget(el)}"` };
  }

  /**
   * A dialog over the entry is a part of it, as Search More is. One with a form that a list has opened is not, and the
   * click that opened it becomes an act. @returns whether the gesture is only a part of the entry.
   */
  #isWithinField(): boolean {
    const [profile, entry] = [this.profile(), this.#entry];
    const { dialogs } = profile.scene();
    if (!entry || dialogs.length === entry.layer) return false;
    entry.noteConfigurator();
    const isMessage = ["warning", "error"].includes(dialogs.at(-1)?.kind ?? "");
    if (dialogs.length > entry.layer && !entry.opener) return !isMessage;
    const { opener } = entry;
    const hasForm = profile.form({ layer: entry.layer + 1 })?.model;
    if (dialogs.length > entry.layer && !hasForm) return !isMessage;
    this.#report(undefined, dialogs.length > entry.layer ? opener : { does: "call", tool: "", args: {} });
    return false;
  }

  #open(): Entry {
    return this.#entry ??= new Entry(this.profile(), this.#layer);
  }

  #take(meaning: Meaning, input: PersonEvent["input"]): void {
    this.#wasIn = undefined;
    if (meaning && "act" in meaning) {
      // The tools find a field on any tab, so a tab in the middle of a form is no step.
      return this.#report(input, meaning.isTab && this.#entry?.hasTouches ? undefined : meaning.act);
    }
    if (meaning && "removes" in meaning) {
      const { list, line } = meaning.removes;
      const args = { field: list, line: line + (this.profile().table(this.#layer, list)?.offset ?? 0) };
      return this.#report(
        input,
        this.#entry?.dropLine(list, line) ? undefined : { does: "call", tool: "delete_line", args },
      );
    }
    if (meaning && "field" in meaning) {
      this.#open().touch(meaning.field);
      this.#open().opener = meaning.opener;
      this.#wasIn = "field";
    } else if (meaning) {
      this.#open().touchSearch((this.profile().searchBar?.(this.#layer)?.input as HTMLInputElement)?.value);
      this.#wasIn = "search";
    }
    this.#report(input);
  }

  #onClick(el: Element): void {
    const profile = this.profile();
    this.#hotkeyAt = -Infinity;
    // A label passes the click on to its input, and a drag ends in a click on whatever holds both of its ends.
    const label = el.closest("label");
    if (
      (label?.control && label.control !== el && label.control.matches("[type=checkbox], [type=radio]")) ||
      this.#pressed?.el === document.body
    ) return;
    this.#typingIn = undefined;
    const { part } = profile.pointedAt?.(el) ?? {};
    const isText = el.matches(
      "input:not([type=checkbox], [type=radio], [type=submit], [type=button]), textarea, select",
    );
    const input = part === "menus" || isText ? undefined : this.#inputOf(el, "click");
    if (this.#isWithinField() || (part === "floating" && this.#wasIn)) return this.#report(input);
    this.#take(meaningOfClick(profile, this.#layer, el), input);
  }

  #onRelease({ x, y }: PointerEvent): void {
    const from = this.#pressed;
    if (!from || Math.hypot(x - from.x, y - from.y) < DRAG_PIXELS) return;
    const act = meaningOfDrag(this.profile(), this.#layer, from.el, from.line, x);
    if (!act) return;
    this.#pressed = { el: document.body, x, y };
    this.#report(undefined, act);
  }

  #onKey({ key, altKey, ctrlKey, metaKey, timeStamp }: KeyboardEvent, el: Element): void {
    this.freeze();
    this.#pressed = undefined;
    if (altKey && key !== "Alt") this.#hotkeyAt = timeStamp;
    if (!["Enter", "Escape", "Tab"].includes(key)) return;
    const [profile, layer] = [this.profile(), this.#layer];
    this.#entry?.refresh();
    const { composer } = profile.chatter?.() ?? {};
    const close = profile.scene().dialogs.at(-1)?.close;
    if (key === "Enter" && composer?.send && composer.input.contains(el) && (ctrlKey || metaKey)) {
      return this.#onClick(composer.send);
    }
    if (key === "Escape" && close && !this.#wasIn) return this.#onClick(close);
    if (!el.matches("input, textarea")) return;
    // Tab takes the first suggestion, as Enter does.
    const ref = key === "Tab" && this.#typingIn === el && fieldAt(profile, layer, el);
    const control = ref && profile.control(ref);
    if (key === "Tab" && !(control && "open" in control && control.open)) return;
    const input = this.#inputOf(el, "press", key === "Escape" ? key : "Enter");
    this.#typingIn = undefined;
    if (!this.#isWithinField() && profile.pointedAt?.(el).part === "search") this.#take({ isSearch: true }, input);
    else this.#report(input);
  }

  /** @returns whether the input is one that a step can stand for. */
  #touchInput(el: Element, typed?: string): boolean {
    const [profile, layer] = [this.profile(), this.#layer];
    const { part } = profile.pointedAt?.(el) ?? {};
    if (this.#isWithinField() || (part === "floating" && this.#wasIn === "field")) return true;
    if (profile.searchBar?.(layer)?.input === el || profile.chatter?.()?.composer?.input.contains(el)) return true;
    const ref = part !== "search" && fieldAt(profile, layer, el);
    if (ref) this.#wasIn = "field";
    return Boolean(ref && this.#open().touch(ref, typed));
  }

  #onInput(el: Element): void {
    if (el.matches("[type=checkbox], [type=radio]")) return;
    const text = (el as HTMLInputElement).value ?? (el as HTMLElement).innerText;
    const isKnown = !el.matches("[type=file]") && this.#touchInput(el, text);
    if (el === this.#typingIn) {
      return this.#report({ does: "retypes", text: el.matches("[type=password]") ? "" : text });
    }
    this.#typingIn = el;
    const does = el.matches("select") ? "select" : el.matches("input, textarea") ? "edit" : "editor";
    const what = el.matches("[type=file]") ? "chose a file" : `typed into "${nameOfTarget(el)}"`;
    const isSearchMenu = does === "select" && this.#wasIn === "search";
    this.#report(this.#inputOf(el, does, text), isKnown || isSearchMenu ? undefined : { does: "unknown", what });
  }
}
