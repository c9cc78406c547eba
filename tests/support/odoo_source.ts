// Finds what deletes in Odoo's source. Python is read by its indentation, which works for Odoo 8's Python 2 as well.
import { globSync } from "node:fs";
import { join } from "node:path";

/** A call of a method that is named as one that deletes, SQL's DELETE, or the command that deletes a line. */
const DELETES = new RegExp(
  [
    /(?<!\b(os|Command))\.(?!_?(get|check|can|pre)_)(\w*_)?(unlink|delete|uninstall|merge|purge)(_\w+)?\(/,
    /\bdelete\s+from\b/,
    /\bCommand\.delete\(|[[(]\(2, [\w.]+(, (0|False))?\)/,
  ].map(({ source }) => source).join("|"),
  "i",
);

function* filesIn(folder, extension) {
  const exclude = ["**/static", "**/i18n", "**/tests", "**/test_*"];
  for (const file of globSync(`**/addons/**/*.${extension}`, { cwd: folder, exclude })) {
    yield [file, Deno.readTextFileSync(join(folder, file))];
  }
}

/** Without comments, docstrings, and the calls with which an override passes on to the method that it overrides. */
const codeOf = (text) =>
  text.replace(/:\n\s*r?("""|''')[^]*?\1/g, ":").replace(/^\s*#.*$/gm, "").replace(/super\(.*?\)\.\w+\(/g, "(");

function modelOf(className, body) {
  const declared = (name) => body.match(new RegExp(String.raw`^ {4}${name}\s*=[\s[]*["']([^"']+)`, "m"))?.[1];
  if (/^class \w+\([^)]*(Model|osv)/.test(body)) return declared("_name") ?? declared("_inherit") ?? className;
}

/** The methods of every class. `owner` is the model, or the file of a class that is none. */
function* methodsIn(folder) {
  for (const [file, text] of filesIn(folder, "py")) {
    for (const [body, className] of codeOf(text).matchAll(/^class (\w+)[^]*?(?=^class |^def |(?![^]))/gm)) {
      const model = modelOf(className, body);
      let decorators = "";
      for (const code of body.split(/^(?= {4}@| {4}def )/m).slice(1)) {
        const name = code.match(/^ {4}def (\w+)/)?.[1];
        const routes = /route\(/.test(decorators) ? [...decorators.matchAll(/'(\/[^']*)'|"(\/[^"]*)"/g)] : [];
        if (name) yield { owner: model ?? file, model, name, code, routes: routes.map(([, a, b]) => a ?? b) };
        decorators = name ? "" : decorators + code;
      }
    }
  }
}

/** What a plain save does on the side is not followed: nearly every method saves. */
const SAVES = /^_?(write|create|copy|new)$/;

/**
 * The public methods and the routes that delete: in their own code, or through other methods of their class, however
 * indirectly. A route also does if it calls a private method that deletes, on any model. A route's arguments are `1`.
 * `known` are further methods, as `model.method`, a call of which deletes.
 */
export function deletersIn(folder, known) {
  const all = [...methodsIn(folder)];
  // A name that other models have too does not tell which of them is called.
  const isOwn = (full, name) => all.every((method) => method.name !== name || `${method.model}.${name}` === full);
  const names = known.map((full) => full.split(".").at(-1)).filter((name, index) => isOwn(known[index], name));
  const telling = names.filter((name) => name.includes("_")).map((name) => `.${name}(`);
  const direct = new Set(all.filter(({ code }) => DELETES.test(code) || telling.some((call) => code.includes(call))));
  const helpers = [...direct].filter(({ model, name }) => model && name.startsWith("_"));
  const callsHelper = ({ routes, code }) => routes.length && helpers.some(({ name }) => code.includes(`.${name}(`));
  const found = [...Map.groupBy(all, ({ owner }) => owner).values()].flatMap((methods) => {
    const deleting = new Set(methods.filter((method) => direct.has(method) || callsHelper(method)));
    for (const { name } of deleting) {
      if (SAVES.test(name)) continue;
      // A public name such as action_confirm is on many models, so a call of it only counts on `self`.
      const call = new RegExp(String.raw`${name.startsWith("_") ? "" : String.raw`self(\.\w+\(.*\))?`}\.${name}\(`);
      for (const caller of methods) if (call.test(caller.code)) deleting.add(caller);
    }
    return [...deleting];
  });
  const open = found.filter(({ model, name }) => model && !name.startsWith("_") && !SAVES.test(name));
  return {
    calls: open.map(({ model, name }) => ({ model, method: name })),
    routes: found.flatMap(({ routes }) => routes.map((route) => route.replace(/<.*?>(?=\/|$)/g, "1"))),
  };
}

export function* serverActionsIn(folder) {
  for (const [file, text] of filesIn(folder, "xml")) {
    for (const [record] of text.matchAll(/<record\b[^>]*["']ir\.actions\.server["'][^]*?<\/record>/g)) {
      const id = record.match(/\bid=["']([\w.]+)/)?.[1];
      const code = record.match(/name=["']code["'][^>]*>([^]*?)<\/field>/)?.[1] ?? "";
      yield { xmlid: id?.includes(".") ? id : `${file.match(/addons\/(\w+)/)[1]}.${id}`, code };
    }
  }
}
