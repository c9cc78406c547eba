/** Running fixed scripts somewhere. What varies reaches a script as `$1`, `$2` and so on, never as its text. */
import { Failure } from "../core/failure.ts";

export interface Output {
  code: number;
  out: string;
  err: string;
}

export interface Shell {
  run(script: string, ...args: string[]): Promise<Output>;
}

/** One word for a POSIX shell. */
export function quote(word: string): string {
  if (word.includes("\0")) throw new Failure("bad_argument", "An argument cannot hold a NUL character.");
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function withArguments(script: string, args: string[]): string {
  return `set -- ${args.map(quote).join(" ")}\n${script}\n`;
}

/** `NAME=value` entries. */
export function variablesOf(entries: string[]): Record<string, string> {
  return Object.fromEntries(entries.flatMap((entry) => {
    const sign = entry.indexOf("=");
    return sign > 0 ? [[entry.slice(0, sign), entry.slice(sign + 1)]] : [];
  }));
}
