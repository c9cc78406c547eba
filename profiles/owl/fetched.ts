/** The records that the server has lately sent to the web client, heard as they arrive. */

export type FetchedRecord = { id: number } & Record<string, unknown>;

export interface Fetched {
  /** Set where the reply only renews records that were asked for by id. */
  isById: boolean;
  records: FetchedRecord[];
}

const CALL = /\/web\/dataset\/call_kw\/([^/]+)\/(\w+)/;
const BY_ID = ["read", "web_read", "web_save"];
const MOST_CALLS = 40;

const calls: { model: string; method: string; request: XMLHttpRequest }[] = [];

/** Has to run before the page's own scripts. */
export function trackFetchedRecords(): void {
  const { open } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: [string, string | URL]) {
    const [, model, method] = String(args[1]).match(CALL) ?? [];
    if (model && calls.push({ model, method, request: this }) > MOST_CALLS) calls.shift();
    Reflect.apply(open, this, args);
  };
}

function recordsIn({ readyState, status, response }: XMLHttpRequest): FetchedRecord[] | undefined {
  if (readyState !== XMLHttpRequest.DONE || status !== 200) return undefined;
  const { result } = typeof response === "string" ? JSON.parse(response) : response;
  const records = result?.records ?? result;
  return Array.isArray(records) && records.every((record) => typeof record?.id === "number") ? records : undefined;
}

/** The replies that hold records of a model, the newest last. */
export function fetchedOf(model: string): Fetched[] {
  return calls.filter((call) => call.model === model).flatMap(({ method, request }) => {
    const records = recordsIn(request);
    return records ? { isById: BY_ID.includes(method), records } : [];
  });
}
