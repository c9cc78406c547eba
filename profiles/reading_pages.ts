/** The pages that `--read-only` lets the browser load, and how they are asked for. This runs in the driver. */
import { type Post, ROUTES } from "./wire.ts";
import { paths } from "./word_lists.ts";

/** Odoo has links that write, such as those in its mails, so a GET passes only if its path is listed. */
export const PAGES = paths(String.raw`
  / /web/? /odoo(/.*)? /\w+/static/.+\.\w+ /favicon.ico /logo(.png)? /robots.txt /websocket /bus/websocket_worker_bundle
  /web/(assets|bundle|image|content|webclient|js|css|static|binary/(image|saveas|company_logo))([/.].*)?
  /web/(login|login_successful|offline|manifest.webmanifest|service-worker.js|database/selector|session/logout)
  /(web|html)_editor/(shape|image_shape|font_to_img)/.* /website/translations(/.*)? /report/(html|barcode)(/.*)?
  /(mail|discuss)/channel/\d+/(avatar_128|(partner|guest)/\d+/avatar_128|image/.*) /spreadsheet/dashboard/data/\d+
  /mail/attachment/pdf_first_page/\d+
  /my(/(home|account|address|addresses|security|payment_method)?)?
  /my/(quotes|orders|invoices|rfq|purchase|projects?|tasks?|timesheets|leads|opportunities|productions)(/page)?(/\d+)?
  /my/projects?/\d+/(page/\d+|task/\d+(/(subtasks|recurrent_tasks))?|project_sharing(/.*)?) /my/(lead|opportunity)/[^/]+
  /my/invoices/overdue /my/tasks/\d+/orders/invoices /my/orders/\d+/document/\d+ /my/loyalty_card/\d+/history(/page/\d+)?
  /@/?.* /website/(iframefallback|force/\d+|info) /contactus /terms
  /(shop|jobs)(/page/\d+)? /(shop(/category|/product)?|jobs(/detail)?)(/[^/]+-\d+){1,2}(/page/\d+)?
`);

/** A page of the Website app only shows its view. Only a designer may list them, but anybody those in a menu. */
export async function isWebsitePage(post: Post, path: string): Promise<boolean> {
  const count = (model: string, ...terms: unknown[]): Promise<number> => {
    const args = [[["url", "=", path], ...terms]];
    return post<number>(ROUTES.call, { model, method: "search_count", args, kwargs: {} }).catch(() => 0);
  };
  return Boolean(await count("website.page") || await count("website.menu", ["page_id", "!=", false]));
}

/** Odoo 16's session does not say. */
export async function isEmployee(post: Post, uid: number): Promise<boolean> {
  const call = { model: "res.users", method: "read", args: [[uid], ["share"]], kwargs: {} };
  const [user] = await post<{ share: boolean }[]>(ROUTES.call, call);
  return !user.share;
}

/** With these a website records no visit, and from 19 on the portal does not post that an order has been viewed. */
export const UNTRACKED = { "X-Disable-Tracking": "1", "Odoo-Link-Preview": "True" };

/** A part of an address that makes its page write. */
interface Writer {
  path: RegExp;
  parameter: string;
  /** The only value that writes, and the value that is put in its place. */
  swap?: [string, string];
  /** Whether all that it does is to tell of a customer's visit. An internal user's is not told of. */
  tellsOfVisit?: boolean;
  /** What it does, in words that complete "which would". */
  effect: string;
}

const PURCHASE = /^\/my\/purchase\/\d+$/;

const WRITERS: Writer[] = [
  { path: PURCHASE, parameter: "acknowledge", effect: "acknowledge the order" },
  { path: PURCHASE, parameter: "confirm", effect: "confirm the order's receipt date" },
  { path: /^\/my\//, parameter: "report_type", swap: ["pdf", "html"], effect: "let Odoo attach the PDF to the record" },
  {
    path: /^\/my\/orders\/\d+$/,
    parameter: "access_token",
    tellsOfVisit: true,
    effect: "post that the customer has viewed the order",
  },
  // These go into cookies, and the next form with such a field makes a record of that name.
  ...["utm_campaign", "utm_source", "utm_medium"].map((parameter) => ({
    path: /^/,
    parameter,
    effect: "add it to Odoo's campaigns, sources or mediums",
  })),
];

export function writersIn(path: string, query: URLSearchParams): Writer[] {
  return WRITERS.filter((writer) => {
    const values = query.getAll(writer.parameter);
    return writer.path.test(path) && (writer.swap ? values.includes(writer.swap[0]) : values.length > 0);
  });
}
