import { basename, relative, resolve, sep } from "node:path";
import { Failure, unlessThrows } from "./failure.ts";
import { isSecretName } from "./masking.ts";
import { isBelow } from "./output_path.ts";

const MAX_UPLOAD_BYTES = 128 * 1024 * 1024;

/** Names such as odoo.conf, prod.env and odooly.ini.bak. */
const SETTINGS = /\.(ini|conf|cfg|env)([.~]|$)|(odoo|openerp_server)rc$/i;

/** Whether it is odooly's file of logins, or any other file of settings that gives a value to a secret's name. */
function holdsLogin(name: string, path: string): boolean {
  if (/odooly\.ini/i.test(name)) return true;
  if (!SETTINGS.test(name)) return false;
  // Without its zero bytes, UTF-16 reads as well.
  const settings = Deno.readTextFileSync(path).replaceAll("\0", "").matchAll(/([\w.-]{3,100})[ \t]*[=:][ \t]*(\S*)/g);
  return settings.some(([, name, value]) => isSecretName(name) && !/^(false|none|""|'')?$/i.test(value));
}

/**
 * The real path of a file that may be sent to Odoo: one under `folders`, the first of which a relative path starts from.
 * @throws `forbidden` for any other, for a dotfile or one in a dot folder, for settings with a password, and for the
 * files and folders in `own`.
 */
export function uploadPath(path: string, folders: string[], ...own: (string | undefined)[]): string {
  const asked = folders.map((folder) => resolve(folder, path));
  const target = asked.find((candidate) => sizeOf(candidate) !== undefined) ?? asked[0];
  const homes = folders.filter((folder) => isBelow(folder, target));
  if (!homes.length) throw new Failure("forbidden", `Files are read only from ${[...new Set(folders)].join(", ")}.`);
  const size = sizeOf(target);
  if (size === undefined) throw new Failure("not_found", `There is no file ${target}.`);
  const real = Deno.realPathSync(target);
  const isHidden = (home: string): boolean =>
    relative(Deno.realPathSync(home), real).split(sep).some((name) => name.startsWith("."));
  const isOwn = (path?: string): boolean => {
    const place = path && unlessThrows(() => Deno.realPathSync(path));
    return Boolean(place && (place === real || real.startsWith(place + sep)));
  };
  if (homes.every(isHidden) || own.some(isOwn)) {
    throw new Failure("forbidden", "Dotfiles, the env file and odoo-hands' own files are never uploaded.");
  }
  if (size > MAX_UPLOAD_BYTES) {
    throw new Failure("too_large", `A file may have ${MAX_UPLOAD_BYTES} bytes; this has ${size}.`);
  }
  if ([target, real].some((path) => holdsLogin(basename(path), real))) {
    throw new Failure("forbidden", `${basename(target)} is a file of settings with passwords, and is never uploaded.`);
  }
  return real;
}

function sizeOf(path: string): number | undefined {
  const stats = unlessThrows(() => Deno.statSync(path));
  return stats?.isFile ? stats.size : undefined;
}
