/** Writing in a composer, with mentions, and sending it. */
import type { Chatter } from "../../../profiles/screens.ts";
import { type } from "../../browser/input.ts";
import { failedWith, Failure } from "../../core/failure.ts";
import { fold } from "../../core/matching.ts";
import { findRecord, recordQueryOf } from "../client/find_record.ts";
import { type Screen, stillThere } from "../screen/screen.ts";

export interface Person {
  id: number;
  name: string;
  email: string | false;
}

/** Of several contacts with one name, a user is meant. */
export async function findPerson({ orm }: Screen, given: string): Promise<Person> {
  const query = recordQueryOf("mention", given.replace(/^@/, ""));
  const among = (domain: unknown[]) => findRecord(orm, { model: "res.partner", domain, context: {} }, query);
  const { id } = await among([["user_ids", "!=", false]])
    .catch((error) => failedWith(error, "not_found") ? among([]) : Promise.reject(error));
  return (await orm.read<Person>("res.partner", [id], ["name", "email"]))[0];
}

/** Odoo keeps a mention only while the text has `@` and the whole name. Those that it lacks go before it. */
export function withMentions(text: string, people: Person[]): string {
  return [...people.map(({ name }) => `@${name}`).filter((mention) => !text.includes(mention)), text].join(" ");
}

/** The first `@name` of a text that stands for none of the people. */
export function plainMentionIn(text: string, people: Person[]): string | undefined {
  return people.reduce((rest, { name }) => rest.replaceAll(`@${name}`, ""), text).match(/(?<=^|\s)@\p{L}+/u)?.[0];
}

const composerOf = async (screen: Screen) => stillThere((await screen.profile.chatter())?.composer, "the composer");

/** Odoo 16 begins to search only if `@` was the last character for a moment, so `rest` is typed apart. */
async function write(screen: Screen, text: string, rest = ""): Promise<void> {
  await screen.typeToSearch("The composer", async () => (await screen.profile.chatter())?.composer?.input, text);
  if (rest) {
    await screen.emit("type", text + rest);
    await type(screen.tab, rest, screen.signal);
    await screen.settle();
  }
  // The composer asks for its suggestions only after it has been drawn again.
  if (/(^|\s)[@#:]/.test(text)) await screen.awaitShortTimers();
}

/** Up to Odoo 16 the search ends at a space, so each word of the name is tried too. */
async function pickMention(screen: Screen, before: string, { name, email }: Person): Promise<void> {
  const find = async () => {
    const namesakes = (await composerOf(screen)).suggestions.filter((it) => fold(it.name) === fold(name));
    return (namesakes.find(({ text }) => email && text.includes(email)) ?? namesakes[0])?.el;
  };
  const words = name.split(" ").sort((a, b) => b.length - a.length);
  for (const text of new Set([words[0], name, ...words])) {
    await write(screen, `${before}@`, text);
    if (await find()) return await screen.click(`The suggestion ${name}`, find);
  }
  await write(screen, "");
  throw new Failure("not_found", `Odoo does not offer ${name} for a mention here. Nothing was posted.`);
}

export async function sendInPlace(
  screen: Screen,
  text: string,
  people: Person[],
  place: Chatter["place"],
): Promise<void> {
  for (const [index, person] of people.entries()) {
    await pickMention(screen, withMentions("", people.slice(0, index)), person);
  }
  await write(screen, text);
  // They cover the button, and would take an Enter. With none of them open, Escape would close the composer.
  if ((await composerOf(screen)).suggestions.length) await screen.press("Escape");
  if (place === "discuss" && !(await composerOf(screen)).send) return await screen.press("Enter");
  await screen.click("The composer's button", async () => (await screen.profile.chatter())?.composer?.send);
}
