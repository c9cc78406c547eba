// A person at the product's window: a second driver, which sends real clicks and keys and shares no code with it.
import { DevTools } from "../sweep/witness/devtools.ts";
import { eventually } from "./hands.ts";

/** Runs in the page: the middle of the first target that a click would reach, looked for at each frame. */
export async function pointOf({ css, text = "", type }) {
  for (;; await new Promise(requestAnimationFrame)) {
    for (const el of document.querySelectorAll(css)) {
      if (el.disabled || !el.checkVisibility() || !new RegExp(text, "i").test(el.textContent)) continue;
      el.scrollIntoViewIfNeeded();
      const { left, top, width, height } = el.getClientRects()[0];
      const [x, y] = [left + width / 2, top + height / 2];
      if (!el.contains(document.elementFromPoint(x, y))) continue;
      if (type) el.focus(), el.select();
      return { x, y };
    }
  }
}

const KEYS = { Backspace: 8, Tab: 9, Enter: 13, Escape: 27 };

export class Person {
  #pending = new Set();
  #lastEnd = 0;

  /** `profile` is the browser's --user-data-dir. */
  static async at(profile) {
    const person = new Person();
    const devtools = person.devtools = await DevTools.open(await DevTools.addressOf(profile));
    devtools.on(
      "Network.requestWillBeSent",
      ({ requestId, request: { url } }) =>
        /\/web\/(dataset|action)|\/sale\w*\//.test(url) && person.#pending.add(requestId),
    );
    for (const end of ["Network.loadingFinished", "Network.loadingFailed"]) {
      devtools.on(end, ({ requestId }) => person.#pending.delete(requestId) && (person.#lastEnd = Date.now()));
    }
    await devtools.send("Network.enable");
    return person;
  }

  /** A person goes on once Odoo has answered and the screen has stood still for a moment. */
  async #rest() {
    this.#lastEnd = Date.now();
    await eventually("the screen stands still", () => !this.#pending.size && Date.now() - this.#lastEnd > 350, 30_000);
  }

  async see(target) {
    const expression = `(${pointOf})(${JSON.stringify(target)})`;
    const { result } = await this.devtools.send("Runtime.evaluate", {
      expression,
      awaitPromise: true,
      returnByValue: true,
    })
      .catch((error) => Promise.reject(new Error(`${JSON.stringify(target)}: ${error.message}`)));
    return result.value;
  }

  #mouse(type, point) {
    const held = type === "mouseMoved" ? {} : { button: "left", clickCount: 1 };
    return this.devtools.send("Input.dispatchMouseEvent", { type, ...held, ...point });
  }

  async click(css, text) {
    const point = await this.see({ css, text });
    for (const type of ["mouseMoved", "mousePressed", "mouseReleased"]) await this.#mouse(type, point);
    await this.#rest();
  }

  async drag(from, to) {
    const [start, end] = [await this.see(from), await this.see(to)];
    await this.#mouse("mousePressed", start);
    for (let part = 1; part <= 10; part++) {
      const [x, y] = ["x", "y"].map((axis) => start[axis] + (end[axis] - start[axis]) * part / 10);
      await this.#mouse("mouseMoved", { x, y, button: "left", buttons: 1 });
    }
    await this.#mouse("mouseReleased", end);
    await this.#rest();
  }

  async #press(key) {
    const event = { key, windowsVirtualKeyCode: KEYS[key] ?? 0 };
    await this.devtools.send("Input.dispatchKeyEvent", {
      ...event,
      type: "keyDown",
      text: key === "Enter" ? "\r" : KEYS[key] ? undefined : key,
    });
    await this.devtools.send("Input.dispatchKeyEvent", { ...event, type: "keyUp" });
  }

  /** Clicks into an input, and types over its text key by key. */
  async type(css, text, ...keys) {
    await this.click(css);
    await this.see({ css, type: true });
    for (const key of text) await this.#press(key);
    await this.#rest();
    for (const key of keys) await this.#press(key).then(() => this.#rest());
  }

  /** The moves of one of the benchmark's tasks. */
  async play(moves) {
    for (const { css, text, type, read, after } of moves) {
      if (after) await this.see(after);
      if (!read) await (type ? this.type(css, type) : this.click(css, text));
    }
  }

  [Symbol.asyncDispose]() {
    return this.devtools.close();
  }
}
