/** Real mouse and keyboard events. */
import { Frozen, type Tab } from "./tab.ts";

export interface Point {
  x: number;
  y: number;
}

const KEY_CODES = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27 };
export type Key = keyof typeof KEY_CODES;

/** Sends the events together, so that a cancelled call never leaves a button held down. */
async function send(tab: Tab, signal: AbortSignal, method: string, ...events: object[]): Promise<void> {
  const frozenBefore = tab.dialog !== undefined;
  try {
    await Promise.all(events.map((event) => tab.ask(method, event, signal)));
  } catch (error) {
    // An event that opens a native dialog has arrived, though Chromium confirms it only once that is answered.
    if (frozenBefore || !(error instanceof Frozen)) throw error;
  }
}

export function click(tab: Tab, point: Point, signal: AbortSignal): Promise<void> {
  const events = ["mousePressed", "mouseReleased"].map((type) => ({ type, ...point, button: "left", clickCount: 1 }));
  return send(tab, signal, "Input.dispatchMouseEvent", ...events);
}

export function hover(tab: Tab, point: Point, signal: AbortSignal): Promise<void> {
  return send(tab, signal, "Input.dispatchMouseEvent", { type: "mouseMoved", ...point });
}

export function press(tab: Tab, key: Key, signal: AbortSignal): Promise<void> {
  const event = { key, code: key, windowsVirtualKeyCode: KEY_CODES[key] };
  const down = key === "Enter" ? { type: "keyDown", text: "\r" } : { type: "rawKeyDown" };
  return send(tab, signal, "Input.dispatchKeyEvent", { ...event, ...down }, { ...event, type: "keyUp" });
}

/** Rich text editors keep a selection of their own, which only follows the keyboard and the mouse. */
export function selectAll(tab: Tab, signal: AbortSignal): Promise<void> {
  const event = { key: "a", code: "KeyA", windowsVirtualKeyCode: 65, modifiers: Deno.build.os === "darwin" ? 4 : 2 };
  const down = { ...event, type: "rawKeyDown", commands: ["selectAll"] };
  return send(tab, signal, "Input.dispatchKeyEvent", down, { ...event, type: "keyUp" });
}

/** Replaces what is selected in the focused element. */
export function type(tab: Tab, text: string, signal: AbortSignal): Promise<void> {
  return text ? send(tab, signal, "Input.insertText", { text }) : press(tab, "Backspace", signal);
}
