/** Odoo's command line. */
import { posix } from "node:path";
import { OPTION_OF_FLAG, OPTION_OFF, PROGRAM, SECRET_OPTIONS, SERVING_COMMANDS, TITLE } from "../../profiles/server.ts";
import { isSecretName, MASK } from "../core/masking.ts";

/** The arguments of a process. A master with a `TITLE` has them all in that one string. */
function untitled(argv: string[]): string[] {
  return argv.length === 1 ? argv[0].replace(TITLE, "").trim().split(/ +/) : argv;
}

/** The leading words that start Odoo, such as `python3 odoo-bin`. None when it is another program. */
export function launcherOf(argv: string[]): string[] {
  const words = untitled(argv);
  const isPython = /^(python|pypy)[\d.]*$/.test(posix.basename(words[0] ?? ""));
  const at = isPython ? words.findIndex((word, i) => i > 0 && word[0] !== "-" && !/^-[WX]$/.test(words[i - 1])) : 0;
  return PROGRAM.test(posix.basename(words[at] ?? "")) ? words.slice(0, at + 1) : [];
}

export function isOdooServer(argv: string[]): boolean {
  const { length } = launcherOf(argv);
  if (!length) return TITLE.test(argv[0]);
  const command = untitled(argv).slice(length).find((word) => !word.startsWith("--addons-path="));
  return !command || command.startsWith("-") || SERVING_COMMANDS.includes(command);
}

interface Flag {
  name: string;
  value: string;
  /** The word that holds the value, and where in it the value begins. */
  place?: [number, number];
}

function nameOf(flag: string): string {
  const name = OPTION_OF_FLAG[flag] ?? flag.replace(/^-+/, "").replaceAll("-", "_");
  return SECRET_OPTIONS.find((secret) => name.length > secret.indexOf("_") + 1 && secret.startsWith(name)) ?? name;
}

function* flagsOf(words: string[]): Generator<Flag> {
  for (let at = launcherOf(words).length; at < words.length; at++) {
    const [head, long, short] = words[at].match(/^(?:(--[^=]+)=?|(-\w))/) ?? [];
    if (!head) continue;
    const name = nameOf(long ?? short);
    const next = words[at + 1];
    if (OPTION_OFF[long]) yield { name: OPTION_OFF[long], value: "False" };
    else if (words[at] !== (long ?? short)) {
      yield { name, value: words[at].slice(head.length), place: [at, head.length] };
    } else if (next === undefined || (/^-\D/.test(next) && !isSecretName(name))) yield { name, value: "True" };
    else yield { name, value: next, place: [++at, 0] };
  }
}

export function optionsOfCommand(argv: string[]): Record<string, string> {
  return Object.fromEntries([...flagsOf(untitled(argv))].map(({ name, value }) => [name, value]));
}

/** The command line with the value of each secret flag masked, also one that is too short for `Masker`. */
export function maskedCommand(argv: string[]): string {
  const words = [...untitled(argv)];
  for (const { name, place } of [...flagsOf(words)]) {
    if (place && isSecretName(name)) words[place[0]] = words[place[0]].slice(0, place[1]) + MASK;
  }
  return words.join(" ");
}
