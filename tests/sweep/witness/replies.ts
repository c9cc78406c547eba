// What the server has sent the page for its view, from the browser's network events.

const GROUPINGS = ["web_read_group", "read_group", "formatted_read_group", "formatted_read_grouping_sets"];
const METHODS = ["web_search_read", "search_read", "get_activity_data", "hierarchy_read", ...GROUPINGS];

function sizeOf(group) {
  return group.__count ?? Object.entries(group).find(([key]) => key.endsWith("_count"))?.[1] ?? 0;
}

/** The ids of the records in a reply, and how many records its groups stand for. */
function contentOf(method, result) {
  if (!GROUPINGS.includes(method)) {
    return { ids: result.activity_res_ids ?? (result.records ?? result).map(({ id }) => id), grouped: 0 };
  }
  const groups = method === "formatted_read_grouping_sets" ? result[0] : result.groups ?? result;
  return {
    ids: groups.flatMap(({ __records = [] }) => __records.map(({ id }) => id)),
    grouped: groups.reduce((sum, group) => sum + sizeOf(group), 0),
  };
}

export class Replies {
  #calls = new Map();
  #devtools;

  static async listen(devtools) {
    const replies = new Replies(devtools);
    await devtools.send("Network.enable");
    return replies;
  }

  constructor(devtools) {
    this.#devtools = devtools;
    devtools.on("Network.requestWillBeSent", ({ requestId, request }) => {
      // Up to 15 a list has a route of its own.
      const [, model, method] = request.url.endsWith("/web/dataset/search_read")
        ? [request.url, JSON.parse(request.postData).params.model, "web_search_read"]
        : request.url.match(/\/web\/dataset\/call_kw\/([^/]+)\/(\w+)/) ?? [];
      if (model) this.#calls.set(requestId, { model, method });
    });
    for (const end of ["Network.loadingFinished", "Network.loadingFailed"]) {
      devtools.on(end, ({ requestId }) => Object.assign(this.#calls.get(requestId) ?? {}, { hasEnded: true }));
    }
  }

  forget() {
    this.#calls.clear();
  }

  get arePending() {
    return this.#calls.values().some(({ hasEnded }) => !hasEnded);
  }

  /** What has come since `forget` for a view of this model. */
  async sentFor(model) {
    const calls = [...this.#calls].filter(([, { method }]) => METHODS.includes(method));
    const contents = await Promise.all(
      calls.filter(([, call]) => call.model === model).map(async ([requestId, { method }]) => {
        // A request that the page gave up has no body.
        const { body = "{}" } = await this.#devtools.send("Network.getResponseBody", { requestId }).catch(() => ({}));
        const { result } = JSON.parse(body);
        return result ? { method, ...contentOf(method, result) } : { method, ids: [], grouped: 0 };
      }),
    );
    // Beside its own rows a view may fetch others, as for a filter. The web_ methods are the views' own.
    const own = contents.filter(({ method }) => method.startsWith("web_") || method === "get_activity_data");
    const counted = own.length ? own : contents;
    const activities = counted.filter(({ method }) => method === "get_activity_data");
    const ids = [...new Set((activities.length ? activities : counted).flatMap(({ ids }) => ids))];
    return { ids, records: Math.max(ids.length, ...counted.map(({ grouped }) => grouped)) };
  }
}
