/** The chatter under or beside a form, and the conversations of Discuss. */
import { allShown, shown, wordsOf } from "../../src/page/dom.ts";
import { formChatter, messagesIn } from "../chatter_markup.ts";
import { suggestionsIn } from "../mentions.ts";
import type { Button } from "../profile.ts";
import type { Chatter } from "../screens.ts";
import type { Dialect } from "./dialect.ts";
import { CHATTER, layerEl, modals, nodesIn } from "./tree.ts";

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
    messages: messagesIn(el, selectors).reverse(),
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
  return el ? formChatter(el, dialect.chatter, modals().at(-1), dialect.chatterUpload?.()) : conversation(dialect);
}
