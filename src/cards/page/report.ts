import type { ReportCard } from "../../core/cards.ts";
import { actions, button, type Child, facts, h, header } from "./dom.ts";
import { Format } from "./format.ts";
import type { Host } from "./host.ts";

const MOST_LISTED = 10;
/** A printed page is laid out this many pixels wide, and scaled down to a narrower card. */
const PAGE_WIDTH = 680;

export function report(card: ReportCard, host: Host): Child {
  const { title, note, format, records, file } = card;
  const read = async () => (await host.app.readServerResource({ uri: file.uri })).contents[0];
  const download = (): Promise<void> =>
    host.busy("Fetching the file…", async () => {
      const resource = { ...await read(), uri: `file:///${encodeURIComponent(file.name)}` };
      const { isError } = await host.app.downloadFile({ contents: [{ type: "resource", resource }] });
      if (isError) throw new Error("The file was not downloaded.");
    });
  const pane = h("div", { class: "preview" });
  new ResizeObserver(() => pane.style.setProperty("--scale", `${Math.min(1, pane.clientWidth / PAGE_WIDTH)}`)).observe(
    pane,
  );
  const toggle = (): Promise<void> =>
    host.busy("Loading…", async () => {
      const content = pane.firstChild ? undefined : await read();
      const srcdoc = content && "text" in content && content.text;
      // An empty sandbox allows nothing: no script, no form, no origin.
      pane.replaceChildren(...srcdoc ? [h("iframe", { sandbox: true, title: `Preview of ${title}`, srcdoc })] : []);
      preview.ariaExpanded = String(Boolean(srcdoc));
      if (srcdoc) await new Promise((loaded) => pane.firstChild?.addEventListener("load", loaded));
    });
  const preview = button("preview", "Preview", toggle, { "aria-expanded": "false" });
  const links = records.slice(0, MOST_LISTED).map(({ url, name }, index) => [index && ", ", host.link(url, name)]);
  const size = `${new Format(card).number(Math.ceil(file.size / 1000))} kB`;
  return [
    header(title, size, h("span", { class: "badge" }, format.toUpperCase())),
    note && h("p", { class: "banner" }, note),
    facts([["Records", [links, records.length > MOST_LISTED && ` and ${records.length - MOST_LISTED} more`]]]),
    facts([["Saved as", file.path]]),
    h(
      "footer",
      {},
      actions(
        format === "html" && preview,
        host.app.getHostCapabilities()?.downloadFile && button("download", "Download", download, { class: "primary" }),
      ),
    ),
    pane,
  ];
}
