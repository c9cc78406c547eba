/** The Website app, which shows a page in a frame, and its editor. */
import { all, allShown, isShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { editorText } from "../../src/page/editor_text.ts";
import { shortened } from "../../src/page/reader/names.ts";
import type { Button, Field, FieldOwner, Profile } from "../profile.ts";

const preview = (): Document | undefined =>
  all<HTMLIFrameElement>(document, ".o_website_preview iframe").filter(isShown)
    .map(({ contentDocument }) => contentDocument).findLast((page) => page?.querySelector("#wrapwrap")) ?? undefined;

const editorButton = (action: string): Element | undefined =>
  shown(document, `:is(#oe_snippets, .o-snippets-menu, .o-snippets-top-actions) button[data-action=${action}]`);

/** The page, while the editor is open. */
const edited = (): Element | undefined => editorButton("save") && preview()?.querySelector("#wrapwrap") || undefined;

/** The whole page takes replacements, and each heading also a text. */
function parts({ layer, row, loose }: FieldOwner): { field: Field; editable: Element }[] {
  const page = layer || row || loose ? undefined : edited();
  if (!page) return [];
  const textOf = (el: Element): string => editorText(el).split("\n").map(squeeze).filter(Boolean).join("\n");
  const headings = allShown(page, "h1, h2, h3, h4, h5, h6")
    .filter((el) => (el.isContentEditable || el.querySelector("[contenteditable=true]")) && wordsOf(el));
  return [
    ...headings.map((editable, index) => {
      const [name, value] = [`heading_${index + 1}`, textOf(editable)];
      return { field: { name, label: shortened(squeeze(value)), aliases: [value], type: "html", value }, editable };
    }),
    { field: { name: "page", label: "Page", type: "html", value: textOf(page) }, editable: page },
  ];
}

function editorButtons(): (Button & { el: Element })[] {
  return [["save", "save"], ["cancel", "discard"]].flatMap(([action, name]) => {
    const el = editorButton(action);
    return el ? { name, label: wordsOf(el), kind: "control" as const, el } : [];
  });
}

/** The same profile, which also knows the page of the Website app. */
export function withWebsite(profile: Profile): Profile {
  return {
    ...profile,
    scene() {
      const [scene, page] = [profile.scene(), preview()];
      if (!page) return scene;
      const { profile: name, menu } = scene.location;
      const url = `/@${page.location.pathname}${page.location.search}`;
      const dirty = Boolean(edited()?.querySelector(".o_dirty"));
      // Several menus of the app share the one action that shows its pages.
      const location = { profile: name, menu: menu?.split(" > ")[0], name: page.title, url, dirty };
      return { ...scene, location, savesOnLeave: false };
    },
    form(owner) {
      const [form, own] = [profile.form(owner), parts(owner).map(({ field }) => field)];
      return own.length ? { el: document.body, dirty: false, fields: [...own, ...form?.fields ?? []] } : form;
    },
    control(ref) {
      const { editable } = parts(ref).find(({ field }) => field.name === ref.name) ?? {};
      return editable
        ? { kind: "richtext", editable, inPlace: ref.name === "page" ? "page" : "text" }
        : profile.control(ref);
    },
    buttons(layer) {
      const menu = profile.buttons(layer);
      const own = layer ? [] : editorButtons();
      return { ...menu, items: [...own, ...menu.items.filter(({ el }) => !own.some((button) => button.el === el))] };
    },
  };
}
