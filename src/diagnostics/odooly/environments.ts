/** The environments of `odooly.ini`. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { badArgument, Failure, messageOf, unlessThrows } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import { nearest } from "../../core/matching.ts";
import { parseIni, type Section } from "./ini.ts";

const SECRETS = ["password", "api_key"];

export interface Environment {
  name: string;
  /** The address, with odooly's protocol as the end of its path. */
  server: string;
  db?: string;
  login: string;
  password?: string;
  apiKey?: string;
}

/**
 * Reads the file afresh, and tells the masker its passwords and keys.
 * @throws `not_found`, or `bad_argument` for a file that cannot be understood.
 */
export async function readSections(masker: Masker): Promise<Section[]> {
  // odooly itself reads the second. A folder that an agent works in must not override the person's own file.
  const places = [join(homedir(), "odooly.ini"), resolve("odooly.ini")];
  const file = places.find(existsSync) ?? places[0];
  const bytes = await Deno.readFile(file).catch((error) => {
    throw error instanceof Deno.errors.NotFound
      ? new Failure(
        "not_found",
        `There is no ${places.join(" and no ")}. Write one, with a [section] for each environment.`,
      )
      : new Failure("bad_argument", `Cannot read ${file}: ${messageOf(error)}`);
  });
  const sections = parseIni(bytes, file);
  for (const section of sections) {
    for (const key of SECRETS) masker.add(secretOf(section, key), section.entries.get("username")?.text);
  }
  return sections;
}

/** Never throws: a malformed value still has to be masked, and must not fail the other environments. */
function secretOf(section: Section, key: string): string | undefined {
  return unlessThrows(() => section.get(key)) ?? section.entries.get(key)?.text;
}

/** A setting of one line. One of several lines is refused: it includes the indented keys below, maybe a password. */
export function settingOf(section: Section, key: string): string | undefined {
  const value = section.get(key)?.replace(/^\n+/, "");
  if (value?.includes("\n")) throw section.fault(key, "the value goes on in the indented line below it");
  // odooly takes quotes and a trailing comment as part of the value. Except in a secret, that is likely a mistake.
  if (value && !SECRETS.includes(key) && /^(["']).*\1$|\s[#;]/.test(value)) {
    throw section.fault(key, "the value takes no quotes, and no comment after it");
  }
  return value || undefined;
}

function required(section: Section, key: string): string {
  return settingOf(section, key) ?? badArgument(`[${section.name}] in ${section.file} has no ${key}.`);
}

function serverOf(section: Section): string {
  const scheme = settingOf(section, "scheme") ?? "http";
  if (scheme === "local") {
    const cure = "Give it the scheme, host and port of a running Odoo.";
    throw new Failure("unsupported", `[${section.name}] loads Odoo into Python (scheme = local). ${cure}`);
  }
  const server = settingOf(section, "server");
  if (server) return server;
  const port = settingOf(section, "port");
  if (port && !/^\d+$/.test(port)) throw section.fault("port", "the port has to be a number");
  return `${scheme}://${required(section, "host")}${port ? `:${port}` : ""}/${settingOf(section, "protocol") ?? ""}`;
}

/** @throws `not_found`, `unsupported`, or `bad_argument` for a section that lacks a setting. */
export function environmentOf(sections: Section[], name: string): Environment {
  const section = sections.find((section) => section.name === name);
  if (!section) {
    const candidates = nearest(name, sections, (section) => [section.name]).map((section) => section.name);
    throw new Failure("not_found", `odooly.ini has no environment "${name}". See list_odooly_envs.`, { candidates });
  }
  return {
    name,
    server: serverOf(section),
    db: settingOf(section, "database"),
    login: required(section, "username"),
    password: settingOf(section, "password"),
    apiKey: settingOf(section, "api_key"),
  };
}
