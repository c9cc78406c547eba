/** The chatter under or beside a form, and the conversations of Discuss. */
import { all, allShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { suggestionsIn } from "../mentions.ts";
import type { Button } from "../profile.ts";
import type { Chatter } from "../screens.ts";
import type { ChatterSelectors, Dialect } from "./dialect.ts";
import { CHATTER, layerEl, modals, nodesIn } from "./tree.ts";

/** Odoo draws a tracked change as its old value, an arrow, its new value, and the field's label in brackets. */
function trackingInWords(tracking: Element): string {
  const values = all(tracking, ":scope > span").map((part) => wordsOf(part));
  const label = values.pop()?.replace(/^\((.*)\)$/, "$1");
  return `${label}: ${values.join(" → ")}`;
}

function textOf(body: Element | null, selectors: ChatterSelectors): string {
  const text = wordsOf(body, "button, style");
  const trackings = allShown(body, selectors.tracking);
  const drawn = trackings.map((tracking) => wordsOf(tracking)).join(" ");
  return drawn ? text.replace(drawn, () => trackings.map(trackingInWords).join("; ")) : text;
}

function messagesIn(chatter: Element, { chatter: selectors }: Dialect): Chatter["messages"] {
  let author = "";
  return allShown(chatter, selectors.message).map((el) => {
    const date = el.querySelector(selectors.date);
    // Odoo shows the author only on the first of several messages in a row.
    author = wordsOf(el.querySelector(selectors.author)) || author;
    const text = textOf(el.querySelector(selectors.body), selectors);
    return { author, date: squeeze(date?.getAttribute("title")) || wordsOf(date), text };
  });
}

const DISCUSS = ".o_Discuss_content, .o-mail-Discuss-content, .o-mail-DiscussContent";
const CHAT_WINDOW = ".o_ChatWindow, .o-mail-ChatWindow";

function threadIn(el: Element): Chatter["thread"] {
  const { threadModel, threadId } = el.querySelector<HTMLElement>("[data-thread-model]")?.dataset ?? {};
  const own = nodesIn(el).find(({ template }) => template === "mail.Thread")?.props as { thread?: Chatter["thread"] };
  const { model = threadModel, id = Number(threadId) } = own?.thread ?? {};
  return model && Number.isInteger(id) ? { model, id } : undefined;
}

/** The one that is open in Discuss, or else in the last chat window. */
function conversation(dialect: Dialect): Chatter | undefined {
  const el = shown(layerEl(0), DISCUSS) ?? allShown(document, CHAT_WINDOW).at(-1);
  if (!el) return undefined;
  const { chatter: selectors } = dialect;
  const input = allShown(el, selectors.input).at(-1);
  return {
    place: "discuss",
    thread: threadIn(el),
    messages: messagesIn(el, dialect).reverse(),
    composer: input &&
      { input, send: shown(el, selectors.send), mode: "message", suggestions: suggestionsIn(document) },
    activities: [],
    files: [],
    buttons: {},
  };
}

/** The entries of Discuss's side bar. They go before an author or a member of the same name. */
export function conversationLinks(layer: number): (Button & { el: Element })[] {
  return allShown(layerEl(layer), "button:is(.o_DiscussSidebarCategoryItem, .o-mail-DiscussSidebarChannel)").map(
    (el) => {
      const label = wordsOf(el, ".badge, button, [role=button]");
      return { name: "", label, aliases: [wordsOf(el), `#${label}`], kind: "inline", el };
    },
  );
}

export function chatter(dialect: Dialect): Chatter | undefined {
  const el = shown(layerEl(0), CHATTER);
  if (!el) return conversation(dialect);
  const { chatter: selectors } = dialect;
  const [message, note] = [shown(el, selectors.sendMessage), shown(el, selectors.logNote)];
  const input = shown(el, selectors.input);
  const feedback = shown(document, selectors.feedback);
  const send = shown(modals().at(-1), "button[name=action_send_mail], button.o_mail_send");
  return {
    messages: messagesIn(el, dialect),
    activities: allShown(el, selectors.activity).map((activity) => ({
      text: all(activity, selectors.activityText).map((part) => wordsOf(part, "button")).join(" "),
      done: shown(activity, selectors.markDone),
    })),
    composer: input &&
      {
        input,
        send: shown(el, selectors.send),
        suggestions: suggestionsIn(document),
        mode: note?.matches(".active, .o-active") ? "note" : "message",
      },
    fullComposer: send && { field: "body", send },
    feedback: feedback && { input: feedback, confirm: shown(document, selectors.confirmDone) },
    files: allShown(el, selectors.file).map((file) => ({
      name: file.title || file.querySelector("[title]")?.getAttribute("title") || wordsOf(file),
      el: file,
      download: (file.querySelector(".fa-download") ?? shown(document, ".o-dropdown--menu .fa-download"))
        ?.closest("button, [title], .dropdown-item") ?? undefined,
      menu: file.querySelector(".dropdown-toggle") ?? undefined,
    })),
    fileInput: dialect.chatterUpload?.() ?? el.querySelector("input.o-mail-Chatter-fileUploader") ?? undefined,
    buttons: {
      message,
      note,
      activity: shown(el, selectors.schedule),
      schedule: shown(modals().at(-1), "[name=action_schedule_activities], [name=action_close_dialog]"),
      followers: shown(el, selectors.followers),
      follow: shown(document, selectors.follow),
      unfollow: shown(document, selectors.unfollow),
      showFiles: shown(el, selectors.showFiles),
    },
  };
}
