import assert from "node:assert/strict";
import fc from "fast-check";
import { namesOf, readOnlyAccessOf } from "../../profiles/reading.ts";
import { fetchLeavingUnread, odoo17Range } from "../../profiles/reading_messages.ts";
import { readOnlyRefusal } from "../../src/core/allowed_reads.ts";
import { readInvocation } from "../../src/core/config.ts";

const ODOO = "http://localhost";
const allowed = (...names) =>
  readInvocation(["--read-only", ...names.map((name) => `--allow-read=${name}`)], {}).config.allowRead;
const callOf = (model, method, args = []) => JSON.stringify({ params: { model, method, args } });

Deno.test("--allow-read takes methods, routes and server actions, and says what is wrong with anything else", () => {
  assert.deepEqual(allowed(" x.y.get_board ", "/my/tickets/*", "addon.action_board", "41"), [
    "x.y.get_board",
    "/my/tickets/*",
    "addon.action_board",
    "41",
  ]);
  for (const name of ["", "get_board", "a.b,c.d", "http://odoo/x", "/x?y=1"]) {
    assert.throws(() => allowed(name), /takes one/);
  }
  for (const name of ["res.partner.write", "/web/dataset/call_kw", "/jsonrpc", "/*"]) {
    assert.throws(() => allowed(name), /can write/);
  }
  assert.throws(() => readInvocation(["--allow-read", "a.b"], {}), /--read-only, which is not given/);
});

Deno.test("the flag that a refusal names passes that request, and no other", () => {
  const requests = [
    ["GET", "/my/tickets/12", ""],
    ["GET", "/hr/board/big-office-3", ""],
    ["POST", "/addon/figures", "{}"],
    ["POST", "/web/dataset/call_kw/res.partner/read", callOf("x.board", "figures")],
    ["POST", "/web/dataset/call_kw", callOf("x.other", "figures")],
  ];
  for (const request of requests) {
    const [, name] = readOnlyRefusal(namesOf(ODOO + request[1], request[2])).message.match(
      /--allow-read "?([^" ]+?)"?\. /,
    );
    const passed = requests.filter(([verb, path, body]) =>
      readOnlyAccessOf(verb, ODOO + path, body, allowed(name)) === "reads"
    );
    assert.deepEqual(passed, [request]);
  }
  assert.doesNotMatch(
    readOnlyRefusal(namesOf(`${ODOO}/web/dataset/call_kw`, callOf("res.partner", "web_save"))).message,
    /allow-read/,
  );
});

Deno.test("a language before a path changes nothing, and an app's name is not taken for one", () => {
  const access = (path) => readOnlyAccessOf("GET", ODOO + path, "");
  for (
    const path of [
      "/fr/my/orders",
      "/fr_BE/my",
      "/es_419/",
      "/sr@latin/shop",
      "/hr/static/a.png",
      "/hr_skills/static/a.png",
    ]
  ) {
    assert.equal(access(path), "reads", path);
  }
  for (const path of ["/fr/mail/unfollow", "/hr_kiosk/my", "/my/shop"]) assert.equal(access(path), "unknown", path);
});

Deno.test("a button that opens a view passes, but not its namesake that writes", () => {
  const access = (model) =>
    readOnlyAccessOf("POST", `${ODOO}/web/dataset/call_button`, callOf(model, "open_website_url"));
  assert.deepEqual([access("hr.job"), access("stock.picking")], ["reads", "unknown"]);
});

Deno.test('a thread\'s own read mark is dropped, and "Mark all read" is refused', () => {
  const access = (...args) =>
    readOnlyAccessOf("POST", `${ODOO}/web/dataset/call_kw`, callOf("mail.message", "mark_all_as_read", args));
  assert.deepEqual([access([["res_id", "=", 1]]), access(), access([])], ["background", "unknown", "unknown"]);
});

Deno.test("any page of a thread is the one that Odoo would give, and marks nothing", async () => {
  const id = fc.option(fc.integer({ min: 1, max: 20 }), { nil: undefined });
  const range = fc.record({ after: id, before: id, around: id, limit: fc.constantFrom(2, 4, 30) });
  const property = fc.asyncProperty(
    fc.array(fc.boolean(), { maxLength: 20, size: "max" }),
    range,
    async (unread, range) => {
      const all = unread.map((needaction, at) => ({ id: at + 1, needaction }));
      const page = (messages, { after, before = Infinity, around, limit }) => {
        const within = messages.filter(({ id }) => id > (after ?? 0) && id < before);
        const both = () => [
          ...messages.filter(({ id }) => id <= around).slice(-limit / 2),
          ...messages.filter(({ id }) => id > around).slice(0, limit / 2),
        ];
        return (around ? both() : after ? within.slice(0, limit) : within.slice(-limit)).toReversed();
      };
      const post = (route, params) => {
        if (route === "/mail/inbox/messages") {
          return {
            messages: page(all.filter(({ needaction }) => needaction), params),
          };
        }
        if (route === "/mail/thread/messages") {
          assert.ok(page(all, params).every(({ needaction }) => !needaction));
          return { messages: page(all, params) };
        }
        const { domain, limit, order } = params.kwargs;
        const holds = (message, [field, operator, value]) =>
          !(field in message) ||
          ({ "=": message[field] === value, "<": message.id < value, ">": message.id > value })[operator];
        const found = all.filter((message) => domain.every((term) => holds(message, term)));
        return (order === "id desc" ? found.toReversed() : found).slice(0, limit);
      };
      const params = { thread_model: "res.partner", thread_id: 1, ...range };
      const answer = await fetchLeavingUnread(post, odoo17Range, "/mail/thread/messages", params);
      assert.deepEqual(answer ?? post("/mail/thread/messages", params), { messages: page(all, range) });
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
