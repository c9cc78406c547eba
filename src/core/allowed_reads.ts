/** `--allow-read`: the names that it takes, and the refusal that says which one to give it. */
import { badArgument, Failure } from "./failure.ts";

/** A route, a `model.method` or a server action's external id, or the id of a server action that has no external one. */
const NAME = /^(\/[^\s?#]*|\w+(\.[\w-]+)+|\d+)$/;

/** The ORM's own writes, and the routes that carry any call at all. */
const NEVER = [
  /\.(create|write|(web_)?unlink|copy|load|name_create|web_save(_multi)?|web_resequence|action_(un)?archive|message_post)$/,
  /^\/(jsonrpc|xmlrpc|json|web\/(dataset|database|action))(\/|$)/,
  /^\/(web\/)?\*/,
];

const canAllow = (name: string): boolean => NAME.test(name) && !NEVER.some((pattern) => pattern.test(name));

/** @throws `bad_argument` for a name that stands for nothing, or for a write. */
export function allowedReads(given: string[], readOnly: boolean): string[] {
  if (given.length && !readOnly) badArgument("--allow-read makes an exception to --read-only, which is not given.");
  return given.map((text) => {
    const name = text.trim();
    if (canAllow(name)) return name;
    if (NAME.test(name)) return badArgument(`--allow-read is for what only reads, and ${name} can write.`);
    return badArgument(
      `--allow-read takes one model.method, one route such as /my/tickets/* or one server action; not "${text}".`,
    );
  });
}

export function readOnlyRefusal({ name, allowAs }: { name: string; allowAs: string }): Failure {
  const flag = `--allow-read ${allowAs.includes("*") ? `"${allowAs}"` : allowAs}`;
  return new Failure(
    "forbidden",
    `odoo-hands runs with --read-only, and ${name} is not known to only read, so it was not sent. ` +
      (canAllow(allowAs) ? `If it does only read, the user can start odoo-hands with ${flag}. ` : "") +
      `click_button "discard" drops a form's changes.`,
  );
}

export function writingFieldRefusal({ name, effect }: { name: string; effect: string }): Failure {
  const cure = "Ask for the other fields by name.";
  return new Failure("forbidden", `odoo-hands runs with --read-only, and reading ${name} would ${effect}. ${cure}`);
}
