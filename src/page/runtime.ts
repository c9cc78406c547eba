/** Answers the driver's requests in the page. */
import type { Profile } from "../../profiles/profile.ts";
import { aim, arm, disarm, guardClicks } from "./aim.ts";
import { all, allShown, textOfHtml, TYPED } from "./dom.ts";
import { blur, choose, commit, deleteSelection, fill, focus, paste, tellSelection } from "./edit.ts";
import { editorText, holderOfText, isInLink, selectText } from "./editor_text.ts";
import { decode, encode } from "./handles.ts";
import { isBlank, markupOf, partsOfHtml, selectContents } from "./html.ts";
import { ENTRY, type PageReply, type PageRequest } from "./protocol.ts";
import { nextFrame, waitForIdle } from "./idle.ts";
import { trackCanvases } from "./reader/canvas.ts";
import { trackHandlers } from "./reader/handlers.ts";
import { neighbourOf } from "./reader/names.ts";
import { embeddedText, read, readLines } from "./reader/read.ts";
import { textOf } from "./reader/text.ts";
import { trackShadowRoots } from "./reader/tree.ts";
import { keepToThisTab } from "./same_tab.ts";
import { adoptShortTimers, endChanges, endTyping, hasInputTimers, trackInputTimers } from "./timers.ts";
import { PersonWatch } from "./person/watch.ts";
import { tell, watch, watchUserInput } from "./watch.ts";

/** What can be asked of any page. */
function pageFunctions(profile: () => Profile, fallback: Profile) {
  const busy = (): string | undefined => document.readyState === "loading" ? "the page to load" : profile().busy();
  const person = new PersonWatch(profile, tell);
  return {
    watchPerson: (avoided: string[] | null) => person.set(avoided),
    freezeEntry: () => person.freeze(),
    entered: (number: number | null) => person.entered(number),
    busy,
    /** The scene once the page is idle, or what it is busy with. */
    async settled() {
      const busyWith = await waitForIdle(() => {
        if (profile() === fallback) endChanges();
        return busy();
      });
      return busyWith ?? profile().scene();
    },
    nextFrame,
    /** Resolves once the short timers that a click has set off have run. @returns whether there were any. */
    async awaitInputTimers() {
      const hadAny = hasInputTimers();
      while (hasInputTimers()) await nextFrame();
      return hadAny;
    },
    /** Resolves once the short timers that are waiting now have run, whatever has set them. */
    async awaitShortTimers() {
      adoptShortTimers();
      while (hasInputTimers()) await nextFrame();
    },
    lines: (layer: number) => readLines(profile().regions(layer)),
    read: (layer: number) => read(profile().regions(layer)),
    neighbours: (controls: { el?: Element; label: string }[]) =>
      controls.map(({ el, label }) => el ? neighbourOf(el, [label, ...textOf(el)]) : ""),
    aim(el: Element, guard: boolean) {
      const found = aim(el);
      if (guard && "x" in found) arm(el);
      return found;
    },
    disarm,
    focus,
    endTyping,
    blur,
    blurInput: () => blur(document.body),
    choose,
    commit,
    fill,
    paste,
    tellSelection,
    deleteSelection,
    selectContents,
    editorText,
    holderOfText,
    isInLink,
    selectText,
    inputValue: (input: Element) => (input as HTMLInputElement).value,
    textOfHtml,
    partsOfHtml,
    markupOf,
    isBlank,
    visibleText: () =>
      [
        document.body.innerText,
        ...allShown<HTMLInputElement>(document, TYPED).map(({ value }) => value),
        ...embeddedText(),
      ].join("\n"),
    /** How much taller the window would have to be for nothing to scroll. */
    overflow: () =>
      all(document, "*").reduce((most, el) => {
        const scrolls = el === document.scrollingElement || /auto|scroll/.test(getComputedStyle(el).overflowY);
        return scrolls && el.clientHeight > innerHeight / 3 ? Math.max(most, el.scrollHeight - el.clientHeight) : most;
      }, 0),
    /** Whether a font, or an image in the viewport, is still loading. */
    isPainting: () =>
      document.fonts.status === "loading" ||
      [...document.images].some((image) => {
        const { top, bottom } = image.getBoundingClientRect();
        return !image.complete && image.checkVisibility() && bottom > 0 && top < innerHeight;
      }),
    /** Removes the entries of the browser's storage whose keys match. */
    forget: (pattern: string) =>
      Object.keys(localStorage).filter((key) => new RegExp(pattern).test(key)).forEach((key) =>
        localStorage.removeItem(key)
      ),
    timeZone: () => Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

export type PageFunctions = ReturnType<typeof pageFunctions>;

export const isMainFrame: boolean = globalThis.self === top;

function addStyle(css: string): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  document.adoptedStyleSheets.push(sheet);
}

/**
 * Runs in every frame. Each uses the first of its Odoo version's `profiles` that applies to its own document, and
 * `fallback` when none does or no request has named the version yet. Only the main frame is watched, guarded and
 * restyled. `trackers` run before the page's own scripts. `extras` are for the driver's own scripts to call.
 */
export function install(
  profiles: Record<string, Profile[]>,
  fallback: Profile,
  trackers: (() => void)[],
  extras: object,
): void {
  if (ENTRY in globalThis) return;
  let candidates: Profile[] | undefined;
  const profile = (): Profile => candidates?.find((candidate) => candidate.applies()) ?? fallback;
  const functions = pageFunctions(profile, fallback);
  // In a sandboxed frame that may run no scripts, a listener that was added through our code would never be called.
  if (!matchMedia("(scripting: none)").matches) {
    for (const track of [trackShadowRoots, trackHandlers, trackCanvases, ...trackers]) track();
  }
  if (isMainFrame) {
    // Before `guardClicks`, which stops the events of a person's click from reaching later listeners.
    watchUserInput();
    guardClicks();
    trackInputTimers();
    keepToThisTab();
    watch(profile);
  }

  async function answer(text: string): Promise<string> {
    const { client, to, method, args } = decode<PageRequest>(text);
    if (!candidates) {
      candidates = profiles[client];
      if (isMainFrame) addStyle(candidates.map((candidate) => candidate.css()).join("\n"));
    }
    const target = to === "page" ? functions : profile();
    const run = Reflect.get(target, method);
    const reply: PageReply = run ? { value: await run(...args) } : { lacks: profile().scene().location.profile };
    return encode(reply);
  }
  Object.defineProperty(globalThis, ENTRY, { value: Object.assign(answer, { element: decode }, extras) });
}
