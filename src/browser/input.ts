/** Real mouse and keyboard events. */
import type { Method, Params } from "./cdp.ts";
import { BlockedByNativeDialog, type Tab } from "./tab.ts";

export interface Point {
  x: number;
  y: number;
}

/** `Process` is what an input method sends. It types nothing, but wakes widgets that only listen to key events. */
const KEY_CODES = { Backspace: 8, Enter: 13, Escape: 27, Process: 229 };
export type Key = keyof typeof KEY_CODES;

/** The `PointerEvent.twist` of our clicks. A mouse reports 0, so this tells our clicks from a person's. */
export const OWN_TWIST = 359;
/** The `KeyboardEvent.code` of our characters, which tells them from a person's in the same way. */
export const OWN_CODE = "F24";
const LEFT = { button: "left", clickCount: 1, twist: OWN_TWIST } as const;

/** Sends the events together, so that a cancelled call never leaves a button held down. */
async function send<M extends Method>(tab: Tab, signal: AbortSignal, method: M, ...events: Params<M>[]): Promise<void> {
  const hadDialog = tab.dialog !== undefined;
  try {
    await Promise.all(events.map((event) => tab.ask(method, event, signal)));
  } catch (error) {
    // An event that opens a native dialog has arrived, though Chromium confirms it only once that is answered.
    if (hadDialog || !(error instanceof BlockedByNativeDialog)) throw error;
  }
}

export function click(tab: Tab, point: Point, signal: AbortSignal, times = 1): Promise<void> {
  const events = Array.from({ length: times }).flatMap((_, index) =>
    (["mousePressed", "mouseReleased"] as const).map((type) => ({ type, ...point, ...LEFT, clickCount: index + 1 }))
  );
  return send(tab, signal, "Input.dispatchMouseEvent", ...events);
}

export function hover(tab: Tab, point: Point, signal: AbortSignal): Promise<void> {
  return send(tab, signal, "Input.dispatchMouseEvent", { type: "mouseMoved", ...point });
}

/** Drags along `path`, and always releases the button. A drag that fails is cancelled and released at `from`. */
export async function drag(tab: Tab, from: Point, path: AsyncIterable<Point>, signal: AbortSignal): Promise<void> {
  const METHOD = "Input.dispatchMouseEvent";
  const held = { ...LEFT, buttons: 1 };
  let last = from;
  await send(tab, signal, METHOD, { type: "mouseMoved", ...from }, { type: "mousePressed", ...from, ...held });
  try {
    for await (last of path) await send(tab, signal, METHOD, { type: "mouseMoved", ...last, ...held });
  } catch (error) {
    await tab.channel.tell("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Escape", windowsVirtualKeyCode: 27 });
    await tab.channel.tell(METHOD, { type: "mouseMoved", ...last = from, ...held });
    throw error;
  } finally {
    await tab.channel.tell(METHOD, { type: "mouseReleased", ...last, ...held, buttons: 0 });
  }
}

export function press(tab: Tab, key: Key, signal: AbortSignal): Promise<void> {
  const event = { key, code: key, windowsVirtualKeyCode: KEY_CODES[key] };
  const down = key === "Enter" ? { type: "keyDown", text: "\r" } as const : { type: "rawKeyDown" } as const;
  return send(tab, signal, "Input.dispatchKeyEvent", { ...event, ...down }, { ...event, type: "keyUp" });
}

/** Presses keys with no input in focus, as fast as a barcode scanner. Each is a character, or has a key code. */
export function pressKeys(tab: Tab, keys: string[], signal: AbortSignal): Promise<void> {
  const events = keys.flatMap((key) => {
    const windowsVirtualKeyCode = KEY_CODES[key as Key] ?? (/\w/.test(key) ? key.toUpperCase().charCodeAt(0) : 0);
    const event = { key, code: OWN_CODE, windowsVirtualKeyCode };
    return [{ ...event, type: "keyDown", text: key.length === 1 ? key : undefined }, {
      ...event,
      type: "keyUp",
    }] as const;
  });
  return send(tab, signal, "Input.dispatchKeyEvent", ...events);
}

const SHORTCUTS = { selectAll: "A", undo: "Z" };

/** Rich text editors keep a selection and a history of their own, which only follow the keyboard and the mouse. */
export function shortcut(tab: Tab, command: keyof typeof SHORTCUTS, signal: AbortSignal): Promise<void> {
  const letter = SHORTCUTS[command];
  const modifiers = Deno.build.os === "darwin" ? 4 : 2;
  const event = {
    key: letter.toLowerCase(),
    code: `Key${letter}`,
    windowsVirtualKeyCode: letter.charCodeAt(0),
    modifiers,
  };
  const down = { ...event, type: "rawKeyDown" as const, commands: [command] };
  return send(tab, signal, "Input.dispatchKeyEvent", down, { ...event, type: "keyUp" });
}

/** Replaces what is selected in the focused element. */
export async function type(tab: Tab, text: string, signal: AbortSignal): Promise<void> {
  await (text ? send(tab, signal, "Input.insertText", { text }) : press(tab, "Backspace", signal));
  await press(tab, "Process", signal);
}

/** Gives files to the file input that `expression` evaluates to. */
export async function setFiles(tab: Tab, expression: string, files: string[], signal: AbortSignal): Promise<void> {
  const { result: { objectId } } = await tab.ask("Runtime.evaluate", { expression }, signal);
  await send(tab, signal, "DOM.setFileInputFiles", { objectId, files });
  if (objectId) await tab.channel.tell("Runtime.releaseObject", { objectId });
}
