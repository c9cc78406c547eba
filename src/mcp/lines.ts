/** Standard input as whole messages. The SDK would end the session at one that is too long. */
import { Buffer } from "node:buffer";

export const MAX_LINE_BYTES = 10 * 1024 * 1024;

const NEWLINE = 10;
const EDGE_BYTES = 300;
const ID = String.raw`"id"\s*:\s*(\d+|"[\w .:-]*")`;
const OTHER = String.raw`\s*"(?:jsonrpc|method)"\s*:\s*"[^"]*"\s*`;
/** A request has its id before its parameters or after them. */
const ID_FIRST = new RegExp(String.raw`^\s*\{(?:${OTHER},)*\s*${ID}`);
const ID_LAST = new RegExp(String.raw`${ID}\s*(?:,${OTHER})*\}\s*$`);

/** Yields each line with its newline. One that is too long is not kept, and `refuse` gets its JSON-RPC id. */
export async function* wholeLines(
  chunks: AsyncIterable<Buffer>,
  refuse: (id: string | number | undefined) => void,
): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(NEWLINE, start) + 1;
      const part = chunk.subarray(start, start = end || chunk.length);
      parts.push(part);
      size += part.length;
      if (size > MAX_LINE_BYTES) {
        const kept = Buffer.concat(parts);
        parts = [kept.subarray(0, EDGE_BYTES), kept.subarray(-EDGE_BYTES)];
      }
      if (!end) continue;
      if (size <= MAX_LINE_BYTES) yield Buffer.concat(parts);
      else refuse(idAmong(String(parts[0]), String(parts[1])));
      [parts, size] = [[], 0];
    }
  }
}

function idAmong(head: string, tail: string): string | number | undefined {
  const id = (head.match(ID_FIRST) ?? tail.match(ID_LAST))?.[1];
  return id?.startsWith('"') ? id.slice(1, -1) : id && Number(id);
}
