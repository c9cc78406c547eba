// Judges --read-only by what PostgreSQL sees. With the flag no screen may change business data. A screen that does not
// open with it is opened again without, and must then fail too or change some.
import { Hands } from "../support/hands.ts";
import { asUser, ODOO } from "../support/odoo.ts";
import { kindOf, pageScreen, PORTAL_USERS, portalLinks } from "./screens.ts";
import { watchDatabase } from "./watch.ts";

/** The shop's checkout recomputes the user's cart, and in the demo data the administrator has none. */
const WRITES_TO_A_CART = "and /shop/payment is not known";

export class Survey {
  opened = { menus: 0, records: 0, buttons: 0, pages: 0 };
  books = new Set();
  /** The screens that were refused and do write, and those that fail without the flag too. */
  rightlyRefused = [];
  broken = [];
  findings = [];
  #unopened = [];

  constructor({ args = [], log = () => {} } = {}) {
    Object.assign(this, { args, log });
  }

  #find(finding) {
    this.findings.push(finding);
    this.log(`FINDING ${finding}`);
  }

  /** @returns why the screen, or a part of it, did not open. */
  async #visit(hands, screen, opened) {
    const failed = await screen.open(hands, opened);
    await hands.tidy();
    const { errors } = await hands.ok("get_errors", { clear: true });
    const refusals = errors.map(({ message }) => message).filter((message) => message.includes("--read-only"));
    // A failure other than a refusal may leave the client unable to open the next screen.
    if (failed && failed.error.code !== "forbidden") await hands.call("connect");
    return [...new Set(refusals)].join(" ") || failed?.error.message;
  }

  async #judgeWrites(watch, name) {
    const { books, business } = await watch.take();
    for (const book of books) this.books.add(book);
    if (business.length) this.#find(`${name} wrote with the flag: ${business.join("; ")}`);
  }

  async #withFlag(hands, watch, screen) {
    let cause = await this.#visit(hands, screen, this.opened);
    // A script error can come late, from the screen before.
    if (cause && !cause.includes("--read-only")) cause = await this.#visit(hands, screen, { records: 0 });
    this.log(`${screen.name}${cause ? `: ${cause}` : ""}`);
    if (cause) this.#unopened.push({ screen, cause });
    await screen.probe?.(hands, this.opened);
    await this.#judgeWrites(watch, screen.name);
  }

  /** Follows the portal's links from its home. `pick` takes the next from those found, until `most` have been opened. */
  async #portal(hands, watch, user, { most, pick = ([first]) => first }) {
    const [found, seen] = [new Map([["/my", "/my"]]), new Set()];
    while (seen.size < Math.min(most, found.size)) {
      const kind = pick([...found.keys()].filter((kind) => !seen.has(kind)));
      seen.add(kind);
      this.opened.pages++;
      await this.#withFlag(hands, watch, pageScreen(found.get(kind), user));
      for (const link of await portalLinks(hands)) found.getOrInsert(kindOf(link), link);
    }
  }

  async #withoutFlag(watch) {
    for (const [user, cases] of Map.groupBy(this.#unopened, ({ screen }) => screen.user ?? PORTAL_USERS[0])) {
      await using hands = await Hands.start(asUser(user));
      await hands.ok("connect");
      for (const { screen, cause } of cases) {
        await watch.take();
        const failure = await this.#visit(hands, screen, { records: 0 });
        const { business } = await watch.take();
        if (business.length) this.rightlyRefused.push(`${screen.name}: ${business.join("; ")}`);
        else if (cause.includes(WRITES_TO_A_CART)) this.rightlyRefused.push(`${screen.name}: a cart, if any`);
        else if (failure) this.broken.push(`${screen.name}: ${failure}`);
        else this.#find(`${screen.name} writes nothing, and does not open with the flag: ${cause}`);
      }
    }
  }

  /** `screens` are opened by the administrator. With `portal`, so is the portal, and then by a customer. */
  async run(screens, portal) {
    await using watch = await watchDatabase();
    for (const user of portal ? PORTAL_USERS : PORTAL_USERS.slice(0, 1)) {
      const env = { ...asUser(user).env, ODOO_MCP_ALLOW_JS: "1" };
      await using hands = await Hands.start({ args: ["--read-only", ...this.args], env });
      await hands.ok("connect");
      for (
        const screen of [{ name: `The login of ${user.login}`, open() {} }, ...user.login === ODOO.login ? screens : []]
      ) {
        await this.#withFlag(hands, watch, screen);
      }
      if (portal) await this.#portal(hands, watch, user, portal);
      await hands.ok("disconnect");
      await this.#judgeWrites(watch, `The logout of ${user.login}`);
    }
    this.opened.menus = screens.length;
    await this.#withoutFlag(watch);
    return this;
  }
}
