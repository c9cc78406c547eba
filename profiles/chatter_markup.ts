/** A form's chatter, read from what it draws. */
import { all, allShown, isElement, shown, squeeze, wordsOf } from "../src/page/dom.ts";
import { suggestionsIn } from "./mentions.ts";
import { nodes } from "./owl/tree.ts";
import type { Chatter } from "./screens.ts";

/** What an older Odoo may lack. `noteComposer` is for one whose buttons do not show which composer is open. */
type Optional = Record<
  | "tracking"
  | "activity"
  | "activityText"
  | "markDone"
  | "feedback"
  | "confirmDone"
  | "schedule"
  | "followers"
  | "showFiles"
  | "noteComposer",
  string
>;

export type ChatterSelectors =
  & Record<
    | "message"
    | "author"
    | "date"
    | "body"
    | "sendMessage"
    | "logNote"
    | "input"
    | "send"
    | "follow"
    | "unfollow"
    | "file",
    string
  >
  & Partial<Optional>;

const NOTHING = ":not(*)";

/** Up to 15 a tracked change is the field's label and its values, and from 16 on the label comes last, in brackets. */
function trackingInWords(tracking: Element): string {
  const parts = [...tracking.childNodes].map((part) =>
    !isElement(part) ? squeeze(part.textContent) : part.matches(".fa") ? "→" : wordsOf(part)
  );
  if (!/^\(.*\)$/.test(parts.findLast(Boolean) ?? "")) return parts.filter(Boolean).join(" ");
  const values = all(tracking, ":scope > span").map((part) => wordsOf(part));
  const label = values.pop()?.slice(1, -1);
  return `${label}: ${values.join(" → ")}`;
}

function textOf(body: Element | null, selectors: ChatterSelectors): string {
  const text = wordsOf(body, "button, style, .o_mail_info");
  const trackings = allShown(body, selectors.tracking ?? NOTHING);
  const drawn = trackings.map((tracking) => wordsOf(tracking)).join(" ");
  return drawn ? text.replace(drawn, () => trackings.map(trackingInWords).join("; ")) : text;
}

/** Up to 16 a message's element has its id, and later only its component. */
function idOf(el: HTMLElement): number | undefined {
  const marked = (el.dataset.messageId ?? el.dataset.messageLocalId)?.match(/\d+/)?.[0];
  if (marked) return Number(marked);
  const own = nodes().findLast((node) => node.template === "mail.Message" && node.el.contains(el));
  const id = Object(own?.props).message?.id;
  return Number.isInteger(id) ? id : undefined;
}

export function messagesIn(chatter: Element, selectors: ChatterSelectors): Chatter["messages"] {
  let author = "";
  return allShown(chatter, selectors.message).map((el) => {
    const date = el.querySelector(selectors.date);
    // Odoo shows the author only on the first of several messages in a row.
    author = wordsOf(el.querySelector(selectors.author)) || author;
    const text = textOf(el.querySelector(selectors.body), selectors);
    return { id: idOf(el), author, date: squeeze(date?.getAttribute("title")) || wordsOf(date), text };
  });
}

/** `modal` is the top dialog. `fileInput` is for a chatter that keeps its own outside the page. */
export function formChatter(el: Element, selectors: ChatterSelectors, modal?: Element, fileInput?: Element): Chatter {
  const [message, note] = [shown(el, selectors.sendMessage), shown(el, selectors.logNote)];
  const input = shown(el, selectors.input);
  const feedback = shown(document, selectors.feedback ?? NOTHING);
  const send = shown(modal, "button[name=action_send_mail], button.o_mail_send");
  return {
    messages: messagesIn(el, selectors),
    activities: allShown(el, selectors.activity ?? NOTHING).map((activity) => ({
      text: all(activity, selectors.activityText ?? NOTHING).map((part) => wordsOf(part, "button")).join(" "),
      done: shown(activity, selectors.markDone ?? NOTHING),
    })),
    composer: input &&
      {
        input,
        send: shown(el, selectors.send),
        suggestions: suggestionsIn(document),
        mode: note?.matches(".active, .o-active") || shown(el, selectors.noteComposer ?? NOTHING) ? "note" : "message",
      },
    fullComposer: send && { field: "body", send },
    feedback: feedback && { input: feedback, confirm: shown(document, selectors.confirmDone ?? NOTHING) },
    files: allShown(el, selectors.file).map((file) => ({
      name: file.title || file.querySelector("[title]")?.getAttribute("title") || wordsOf(file),
      el: file,
      download: (file.querySelector(".fa-download, :scope > a[target=_blank]") ??
        shown(document, ":is(.o-dropdown--menu, .o_AttachmentViewer) .fa-download"))
        ?.closest("a, button, [role=button], [title], .dropdown-item") ?? undefined,
      // Odoo 15 offers to download a picture only in its viewer.
      menu: file.querySelector(".dropdown-toggle") ?? file,
    })),
    fileInput: fileInput ?? el.querySelector("input.o-mail-Chatter-fileUploader") ?? undefined,
    buttons: {
      message,
      note,
      activity: shown(el, selectors.schedule ?? NOTHING),
      schedule: shown(modal, "[name=action_schedule_activities], [name=action_close_dialog]"),
      followers: shown(el, selectors.followers ?? NOTHING),
      follow: shown(document, selectors.follow),
      unfollow: shown(document, selectors.unfollow),
      showFiles: shown(el, selectors.showFiles ?? NOTHING),
    },
  };
}
