export const MASK = "********";

/** A shorter password, such as "odoo", is also an ordinary word: masking it would garble results and reveal it. */
const SHORTEST = 6;

/** Keeps the passwords that this process was given out of everything that it says. */
export class Masker {
  readonly #secrets = new Set<string>();

  add(password: string | undefined, login?: string): void {
    if (!password || password.length < SHORTEST || password === login) return;
    for (const form of [password, JSON.stringify(password).slice(1, -1), encodeURIComponent(password.toWellFormed())]) {
      this.#secrets.add(form);
    }
  }

  text(text: string): string {
    for (const secret of this.#secrets) text = text.replaceAll(secret, MASK);
    return text;
  }

  /** A copy of JSON data with every string masked. */
  data<T>(data: T): T {
    return JSON.parse(JSON.stringify(data, (_key, value) => typeof value === "string" ? this.text(value) : value));
  }
}
