// All that get_elements says of a screen, with every page of it fetched.

const offsetIn = (sentence) => Number(sentence?.match?.(/offset"?: ?(\d+)/)?.[1] ?? NaN);

/** The results of one request, followed for as long as `restOf` finds a sentence with a later offset. */
async function pages(hands, request, restOf) {
  const results = [];
  for (let offset = 0, last = -1; offset > last; offset = offsetIn(restOf(results.at(-1)))) {
    results.push(await hands.ok("get_elements", { ...request, offset: last = offset }));
  }
  return results;
}

const joined = (results, key) => results.flatMap((result) => result[key] ?? []);

function tableOf(parts) {
  const [{ name, label, columns = [], empty_columns = [], groups = [] }] = parts;
  const rows = joined(parts, "rows");
  return { name, label, columns, empty_columns, rows, groups: rows.length ? groups : joined(parts, "groups") };
}

async function wholeList(hands, list) {
  if (!list.more) return tableOf([list]);
  const results = await pages(hands, { scope: list.name, include: ["lists"] }, ({ lists }) => lists[0].more);
  return tableOf(joined(results, "lists"));
}

export async function readScreen(hands) {
  const part = async (name) => joined(await pages(hands, { include: [name] }, (page) => page[`${name}_cut`]), name);
  const views = await pages(hands, { include: ["rows"] }, ({ more }) => more);
  const { location } = views[0];
  const forms = await pages(hands, { include: ["fields"], include_empty: true }, ({ fields_cut }) => fields_cut);
  const hasSearch = location.view_type && location.view_type !== "form" && !location.dialog;
  const include = ["statusbar", "lists", "tabs", "facets", "pager", ...hasSearch ? ["filters"] : []];
  const rest = await hands.ok("get_elements", { include });
  const tables = [tableOf(views)];
  for (const list of rest.lists ?? []) tables.push(await wholeList(hands, list));
  return {
    location,
    text: await part("text"),
    buttons: await part("buttons"),
    fields: [...joined(forms, "fields"), ...rest.statusbar ? [rest.statusbar] : []],
    inputs: forms[0].inputs ?? [],
    table: tables[0],
    tables,
    tabs: (rest.tabs ?? []).map((tab) => tab.replace(/ \(open\)$/, "")),
    facets: rest.facets ?? [],
    pager: rest.pager,
    views: rest.views ?? [],
    isSearchable: hasSearch || Boolean(location.dialog && tables[0].columns.length),
  };
}
