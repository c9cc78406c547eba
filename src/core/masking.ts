/** The one place that keeps secrets out of this process's output. */
import { isRecord } from "./result.ts";

export const MASK = "********";

/** A shorter secret, such as "odoo", is also an ordinary word: masking it would garble results and reveal it. */
const SHORTEST = 6;
/** A secret that was cut short with "…" is still masked if this many of its characters are left. */
const HEAD = 8;

export const SECRET_WORDS = "secret password passwd token api_key apikey private_key enterprise_code dsn".split(" ");
export const MAIL_SECRETS = ["smtp_user", "smtp_pass"];

const SECRET_NAME = new RegExp(`${SECRET_WORDS.join("|")}|[^a-z]key$|^(${MAIL_SECRETS.join("|")})$`, "i");

/** Whether a parameter, option or variable of that name holds a secret. */
export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** Whether a field or method of that name takes a password. */
export const isPasswordName = (name: string): boolean => /passw|passphrase|pwd|\bpass\b/i.test(name);

const QUOTED = String.raw`[uE]?'(?:[^'\\]|''|\\.)*'?|"(?:[^"\\]|\\.)*"?`;
/** `name = value`, `"name": "value"`, `--name value`, and SQL's `PASSWORD 'value'`. */
const ASSIGNED = /(?<![\w.-])([\w.-]{3,100})(["']?[ \t]*(?:=>?|:(?!:))[ \t]*|[ \t]+)/g;
const VALUE = new RegExp(String.raw`${QUOTED}|[^\s&]+`, "y");
const IN_URL = /(:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,500}@/g;
/** A string literal in SQL. In a row of parameters, a secret's name and its value are separate literals. */
const SQL_TEXT = new RegExp(String.raw`'(?:[^'\n]|'')*'?`, "g");
const SQL_STATEMENT = /^.*\b(?:ir_config_parameter|ir_mail_server)\b.*$/gm;

function maskAssigned(text: string): string {
  let masked = "";
  let from = 0;
  for (const { 0: head, 1: name, 2: sign, index } of text.matchAll(ASSIGNED)) {
    if (index < from || !isSecretName(name)) continue;
    const start = VALUE.lastIndex = index + head.length;
    const [value] = text.match(VALUE) ?? [];
    // In a sentence, the word after "password" is not a password.
    if (!value || (!sign.trim() && !name.startsWith("--") && !/^E?'/.test(value))) continue;
    masked += text.slice(from, start) + MASK;
    from = start + value.length;
  }
  return masked + text.slice(from);
}

function maskStatement(statement: string): string {
  const texts: string[] = statement.match(SQL_TEXT) ?? [];
  const isKey = (text: string): boolean => /^'[\w.-]+'$/.test(text) && isSecretName(text.slice(1, -1));
  const holdsSecret = texts.some(isKey) || MAIL_SECRETS.some((name) => statement.includes(name));
  return holdsSecret
    ? statement.replace(SQL_TEXT, (text) => isKey(text) && text.includes(".") ? text : `'${MASK}'`)
    : statement;
}

export class Masker {
  readonly #secrets = new Set<string>();
  /** The longest first, since one may be part of another. */
  #ordered: string[] = [];

  /** With `reveals`, only the passwords that this process was given are masked. */
  constructor(readonly reveals = false) {}

  /** A password that this process was given. */
  add(password: string | undefined, login?: string): void {
    if (!password || password === login) return;
    const lines = password.split("\n").filter((line) => line.length > 2 * HEAD && !line.startsWith("-----"));
    const { size } = this.#secrets;
    for (const text of password.length < SHORTEST ? [] : [password, password.replace(/\s+/g, " ").trim(), ...lines]) {
      const forms = [
        text,
        JSON.stringify(text).slice(1, -1),
        encodeURIComponent(text.toWellFormed()),
        text.replaceAll("'", "''"),
      ];
      for (const form of forms) if (form.length >= SHORTEST) this.#secrets.add(form);
    }
    if (this.#secrets.size > size) this.#ordered = [...this.#secrets].sort((a, b) => b.length - a.length);
  }

  /** A parameter or option of the server. If its name is a secret's, its value is masked wherever it turns up. */
  learn(name: string, value: unknown): void {
    if (!this.reveals && typeof value === "string" && isSecretName(name)) this.add(value.trim());
  }

  /** Masks the secrets that are known. */
  text(text: string): string {
    for (const secret of this.#ordered) {
      text = text.replaceAll(secret, MASK);
      const head = secret.slice(0, HEAD);
      if (!text.includes("…") || !text.includes(head)) continue;
      text = text.split("…").map((piece, index, { length }) => {
        const start = index < length - 1 ? piece.lastIndexOf(head) : -1;
        return start >= 0 && secret.startsWith(piece.slice(start)) ? piece.slice(0, start) + MASK : piece;
      }).join("…");
    }
    return text;
  }

  /** For a log, a command line, SQL or a stack: also masks what stands after a secret's name. */
  log(text: string): string {
    if (this.reveals) return this.text(text);
    return maskAssigned(this.text(text).replace(SQL_STATEMENT, maskStatement)).replace(IN_URL, `$1${MASK}@`);
  }

  /**
   * A copy of JSON data with every string masked, and the secret members of a mail server or a parameter.
   * With `isTechnical` each string is taken for a log, and any member with a secret's name is masked.
   */
  data<T>(data: T, isTechnical = false): T {
    const isSecret = (holder: unknown, name: string): boolean =>
      !this.reveals && isRecord(holder) &&
      (name === "value"
        ? typeof holder.key === "string" && isSecretName(holder.key)
        : isTechnical
        ? isSecretName(name)
        : MAIL_SECRETS.includes(name));
    const mask = (holder: unknown, name: string, value: string): string =>
      value && isSecret(holder, name) ? MASK : isTechnical ? this.log(value) : this.text(value);
    return JSON.parse(JSON.stringify(data, function (this: unknown, name, value) {
      return typeof value === "string" ? mask(this, name, value) : value;
    }));
  }
}
