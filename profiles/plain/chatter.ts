/** The chatter of a portal page. From Odoo 18 on it is the web client's own, in a shadow root. */
import { allShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { shadowOf } from "../../src/page/reader/tree.ts";
import { suggestionsIn } from "../mentions.ts";
import type { Chatter } from "../screens.ts";

export function portalChatter(): Chatter | undefined {
  const host = document.querySelector("#chatterRoot");
  const root = host && shadowOf(host) || shown(document, ".o_portal_chatter");
  if (!root) return undefined;
  let author = "";
  const messages = allShown(root, ".o_portal_chatter_message, .o-mail-Message").map((el) => {
    const date = el.querySelector(".o_portal_chatter_puslished_date, .o-mail-Message-date");
    author = wordsOf(el.querySelector("h5, .o-mail-Message-author")) || author;
    const body = el.querySelector(".o-mail-Message-content") ?? el;
    const text = wordsOf(body, "button, style, .o_portal_chatter_message_title, .float-end");
    return { author, date: squeeze(date?.getAttribute("title")) || wordsOf(date), text };
  });
  const input = shown(root, ".o_portal_chatter_composer textarea, .o-mail-Composer-input");
  const send = shown(root, ".o_portal_chatter_composer_btn, .o-mail-Composer-send");
  return {
    place: "portal",
    messages,
    composer: input && { mode: "message", input, send, suggestions: suggestionsIn(root) },
    activities: [],
    files: [],
    buttons: {},
  };
}
