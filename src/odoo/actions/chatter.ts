/** The chatter of the open record, or a conversation. Each action goes through the screen, and is then looked for in the database. */
import type { Chatter } from "../../../profiles/screens.ts";
import type { Thread } from "../../../profiles/thread.ts";
import { clip, headWithin } from "../../core/budget.ts";
import { badArgument, failedWith, Failure } from "../../core/failure.ts";
import { differenceOf, keepsWords, squeezed } from "../../core/difference.ts";
import { byName, rankByName, theOne } from "../../core/matching.ts";
import { terse } from "../../core/result.ts";
import { asParagraphs } from "../../core/values.ts";
import type { Seen } from "../../page/protocol.ts";
import { type Recipient, recipientsOf } from "../client/mail_delivery.ts";
import { checkWrites } from "../fields/check.ts";
import { allowedFiles, upload } from "../fields/file.ts";
import { clickThatSaves } from "../fields/invalid.ts";
import { closeMenus } from "../screen/dropdowns.ts";
import { blockedBy, type Finder, type Screen } from "../screen/screen.ts";
import { findPerson, plainMentionIn, sendInPlace, withMentions } from "./composer.ts";
import { confirmQuestion } from "./confirming.ts";
import { prepareToLeave } from "./saving.ts";
import { setFields } from "./set_field.ts";

export interface ChatterRequest {
  action: keyof typeof ACTIONS;
  text?: string;
  mention?: string[];
  file?: string;
  values?: Record<string, unknown>;
  activity?: number | string;
}

type Action = (screen: Screen, thread: Thread, request: ChatterRequest) => Promise<Record<string, unknown> | void>;

const MESSAGES_TOKENS = 2_500;
const MOST_RECIPIENTS = 10;

async function readChatter(screen: Screen): Promise<Seen<Chatter>> {
  const chatter = await screen.profile.chatter();
  if (chatter) return chatter;
  throw new Failure("not_found", "There is no chatter here. Open a record that has one, or a conversation in Discuss.");
}

const button = (screen: Screen, name: keyof Chatter["buttons"]): Finder => async () =>
  (await readChatter(screen)).buttons[name];

function needed(value: string | undefined, name: string, { action }: ChatterRequest): string {
  return value?.trim() || badArgument(`The action ${action} needs ${name}.`);
}

function notRecorded(screen: Screen, what: string): Failure {
  return screen.dialog ? blockedBy(screen.dialog) : new Failure("invalid", `Odoo did not ${what}.`);
}

/** As many as fit, each with its recipients. Those whom it has not reached come first. */
function newest(messages: Chatter["messages"], recipients = new Map<number, Recipient[]>()): object[] {
  const described = messages.map(({ id = 0, ...message }) => {
    const all = (recipients.get(id) ?? []).toSorted((a, b) =>
      Number(a.status === "sent") - Number(b.status === "sent")
    );
    const more_recipients = all.length > MOST_RECIPIENTS && all.length - MOST_RECIPIENTS;
    return {
      ...message,
      text: clip(message.text, 800),
      ...terse({ recipients: all.slice(0, MOST_RECIPIENTS), more_recipients }),
    };
  });
  return headWithin(described, MESSAGES_TOKENS);
}

const read: Action = async (screen, thread) => {
  const { messages, activities } = await readChatter(screen);
  const [files, followers, all, recipients] = await Promise.all([
    thread.files(),
    thread.followers(),
    thread.messageCount(),
    recipientsOf(screen.orm.quiet, messages.flatMap(({ id }) => id ?? [])),
  ]);
  const shown = newest(messages, recipients);
  return {
    messages: shown,
    ...terse({
      more: shown.length < all && `${all} in all: orm_call reads the older ones from mail.message`,
      activities: activities.map(({ text }) => clip(text, 300)),
      files: files.map(({ name }) => name),
      followers,
    }),
  };
};

/** For an Odoo whose button opens the full composer. */
async function sendInDialog(screen: Screen, field: string, text: string): Promise<void> {
  await setFields(screen, { layer: screen.layer }, { [field]: asParagraphs(text) }, {});
  await clickThatSaves(screen, "The Send button", async () => (await readChatter(screen)).fullComposer?.send);
}

const post = (mode: "message" | "note"): Action => async (screen, thread, request) => {
  const given = needed(request.text, "text", request);
  const people = await Promise.all((request.mention ?? []).map((name) => findPerson(screen, name)));
  const text = withMentions(given, people);
  const last = await thread.lastMessage();
  if ((await readChatter(screen)).composer?.mode !== mode) {
    await screen.click(`The ${mode} button`, button(screen, mode));
  }
  const { fullComposer, place } = await readChatter(screen);
  if (fullComposer && people.length) {
    throw new Failure("unsupported", "This composer takes no mention. Set its recipients.");
  }
  await (fullComposer ? sendInDialog(screen, fullComposer.field, text) : sendInPlace(screen, text, people, place));
  const id = await thread.postedAfter(last, screen.connection.account.uid, mode);
  if (!id) throw notRecorded(screen, `post the ${mode}`);
  screen.journal.note(`posted ${mode} ${id}`);
  const mentioned = people.length ? await thread.mentionedIn(id) : [];
  const missed = people.find((person) => !mentioned.includes(person.id));
  if (missed) {
    throw new Failure("invalid", `The ${mode} was posted, but Odoo has not ${missed.name} among its recipients.`);
  }
  const plain = plainMentionIn(text, people);
  if (plain) screen.journal.note(`${plain} is plain text, and notifies nobody: mention makes a real one`);
  const stored = squeezed(await screen.page.textOfHtml(await thread.bodyOf(id)));
  if (stored === squeezed(text)) return;
  const made = `made ${differenceOf(stored, squeezed(text))} of ${differenceOf(squeezed(text), stored)}`;
  if (!keepsWords(stored, text)) throw new Failure("invalid", `The ${mode} was posted, but Odoo ${made}.`);
  screen.journal.addChange({ kind: "altered", name: "text", label: "Text", text: made });
};

const attach: Action = async (screen, thread, request) => {
  const files = await allowedFiles(screen, [needed(request.file, "file", request)]);
  const before = new Set((await thread.files()).map(({ id }) => id));
  const { fileInput, buttons } = await readChatter(screen);
  if (!fileInput && buttons.showFiles) await screen.click("The paperclip", button(screen, "showFiles"));
  const input = fileInput ?? (await readChatter(screen)).fileInput;
  if (!input) throw new Failure("readonly", "No file can be attached here.");
  const refusal = await upload(screen, input, files).catch((error) =>
    failedWith(error, "odoo_error") ? error : Promise.reject(error)
  );
  const added = (await thread.files()).find(({ id }) => !before.has(id));
  if (!added) throw refusal ?? notRecorded(screen, "attach the file");
  screen.journal.note(`attached ${added.name}`);
  if (refusal) throw Object.assign(refusal, { message: `${refusal.message} The file was attached all the same.` });
  const { size } = await Deno.stat(files[0]);
  if (added.file_size === size) return;
  if (!added.file_size) throw new Failure("invalid", `The file was attached, but Odoo has none of its ${size} bytes.`);
  screen.journal.addChange({
    kind: "altered",
    name: "file",
    label: "File",
    text: `stored ${added.file_size} bytes for its ${size}`,
  });
};

const download: Action = async (screen, thread, request) => {
  const text = needed(request.file, "file", request);
  const stored = await thread.files();
  const { name } = theOne(text, rankByName(text, stored, ({ name }) => name).slice(0, 1), stored, byName("file"));
  const card = async () => (await readChatter(screen)).files.find((file) => file.name === name);
  if (!await card()) await screen.click("The paperclip", button(screen, "showFiles"));
  await screen.hover(`The file ${name}`, async () => (await card())?.el);
  if (!(await card())?.download) await screen.click(`The menu of ${name}`, async () => (await card())?.menu);
  await screen.click(`The download button of ${name}`, async () => (await card())?.download);
  if (!screen.connection.odooTab.hasDownloads) throw notRecorded(screen, `send ${name}`);
};

const activity: Action = async (screen, thread, { text, values }) => {
  const before = await thread.activities();
  await screen.click("The Activity button", button(screen, "activity"));
  // The type's onchange sets the summary, so the summary comes last.
  const inOrder = { ...values, ...text && { summary: text } };
  await checkWrites(screen, await setFields(screen, { layer: screen.layer }, inOrder, {}));
  await clickThatSaves(screen, "The Schedule button", button(screen, "schedule"));
  const id = (await thread.activities()).find((id) => !before.includes(id));
  if (!id) throw notRecorded(screen, "schedule the activity");
  screen.journal.note(`scheduled activity ${id}`);
};

function findActivity({ activities }: Seen<Chatter>, wanted: number | string | undefined): number {
  const all = activities.map(({ text }, index) => ({ text, index }));
  const matches = typeof wanted === "string"
    ? rankByName(wanted, all, ({ text }) => text)
    : all.filter(({ index }) => index === (wanted ?? index));
  return theOne(String(wanted ?? ""), matches, all, {
    what: "activity",
    names: ({ text }) => [text],
    show: ({ text, index }) => `${index}: ${clip(text, 100)}`,
    hint: "Give its number or text as activity.",
  }).index;
}

const done: Action = async (screen, thread, { activity, text }) => {
  const [before, last] = await Promise.all([thread.activities(), thread.lastMessage()]);
  const chatter = await readChatter(screen);
  const index = findActivity(chatter, activity);
  await screen.click("Mark Done", async () => (await readChatter(screen)).activities[index]?.done);
  if (text) await screen.type("The feedback", async () => (await readChatter(screen)).feedback?.input, text);
  await screen.click("The Done button", async () => (await readChatter(screen)).feedback?.confirm);
  const left = await thread.activities();
  if (before.every((id) => left.includes(id))) throw notRecorded(screen, "mark the activity as done");
  screen.journal.note(`activity done: ${clip(chatter.activities[index].text, 100)}`);
  if (text && !squeezed(await screen.page.textOfHtml(await thread.bodiesAfter(last))).includes(squeezed(text))) {
    throw new Failure("invalid", "The activity was marked as done, but no message of the record has that feedback.");
  }
};

const follow = (name: "follow" | "unfollow"): Action => async (screen, thread) => {
  const isSo = async (): Promise<boolean> => await thread.isFollowed() === (name === "follow");
  if (!await isSo()) {
    if (!await button(screen, name)()) await screen.click("The followers", button(screen, "followers"));
    await screen.click(`The ${name} button`, button(screen, name));
    if (name === "unfollow") await confirmQuestion(screen, 0);
    await closeMenus(screen);
    if (!await isSo()) throw notRecorded(screen, `${name} the record`);
  }
  screen.journal.note(name === "follow" ? "following" : "not following");
};

export const ACTIONS = {
  read,
  message: post("message"),
  note: post("note"),
  attach,
  download,
  activity,
  done,
  follow: follow("follow"),
  unfollow: follow("unfollow"),
};

/** A customer may have no ORM. The portal draws a message from the server's answer, so the page is the witness. */
async function postInPortal(screen: Screen, before: Seen<Chatter>, request: ChatterRequest): Promise<void> {
  const text = needed(request.text, "text", request);
  if (request.mention?.length) throw new Failure("unsupported", "The portal's chatter takes no mention.");
  await sendInPlace(screen, text, [], "portal");
  const { messages } = await readChatter(screen);
  const known = before.messages.map((message) => JSON.stringify(message));
  const isIt = (message: Chatter["messages"][number]): boolean =>
    keepsWords(message.text, text) && (messages.length > known.length || !known.includes(JSON.stringify(message)));
  if (!messages.some(isIt)) throw notRecorded(screen, "post the message");
  screen.journal.note("posted the message");
}

async function converse(screen: Screen, found: Seen<Chatter>, request: ChatterRequest): ReturnType<Action> {
  const { place, thread, composer, messages } = found;
  const { action, text = "" } = request;
  if (action !== "read" && action !== "message") throw new Failure("unsupported", "Here action is read or message.");
  if (action === "read" && !thread) return { messages: newest(messages) };
  if (action === "message" && !composer) {
    throw new Failure("readonly", "Nothing can be written here. Open a conversation.");
  }
  screen.requireOnTop(0);
  if (place === "portal") return await postInPortal(screen, found, request);
  if (!thread) throw new Failure("readonly", "This is a mailbox. Open a conversation.");
  if (/^\s*\/[a-z]+(\s|$)/.test(text) && !request.mention?.length) {
    badArgument("Discuss would run that text as a command. To do so, type it with set_field and enter.");
  }
  const { orm } = screen;
  return await ACTIONS[action](screen, orm.capabilities.thread(orm.call.bind(orm), thread.model, thread.id), request);
}

export async function chatter(screen: Screen, request: ChatterRequest): ReturnType<Action> {
  const found = await readChatter(screen);
  if (found.place) return await converse(screen, found, request);
  // Most of these make Odoo save the form at some point. Saving first gives a refusal its proper place.
  if (request.action !== "read") await prepareToLeave(screen);
  const { model, res_id } = screen.scene.location;
  if (!model || !res_id) {
    throw new Failure("unsaved_changes", "The record does not exist yet. Fill it in and save it first.");
  }
  const { orm } = screen;
  return await ACTIONS[request.action](screen, orm.capabilities.thread(orm.call.bind(orm), model, res_id), request);
}
