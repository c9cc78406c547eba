// A view's rows in a reading, against what the server sent for it.

/** Says what is lacking, if anything. Folded groups stand for their records, and a report's rows are sums. */
export function lackOfRows({ ids, records }, { columns, rows, groups }) {
  if (!records) return undefined;
  if (!rows.length && !groups.length) return `no rows for ${records} records`;
  const given = new Set(rows.map((row) => row[columns.indexOf("id")]));
  const absent = columns.includes("id") ? ids.filter((id) => !given.has(id)) : [];
  return absent.length ? `no row for ${absent.length} of ${ids.length} records, such as ${absent[0]}` : undefined;
}
