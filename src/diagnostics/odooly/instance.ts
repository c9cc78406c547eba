/** Which environment belongs to an instance, going by their names. */
import { settingOf } from "./environments.ts";
import type { Section } from "./ini.ts";

const SHORT = new Map([["integration", "int"], ["staging", "stag"], ["production", "prod"]]);

const shortened = (name: string): string => name.replace(/[a-z]+/g, (word) => SHORT.get(word) ?? word);

export function sectionOfInstance(sections: Section[], instance: string, db?: string): Section | undefined {
  const bare = instance.replace(/\.service$/, "").replace(/^(openerp|odoo)-/, "");
  const wanted = shortened(bare);
  const databaseOf = (section: Section): string | undefined => db && settingOf(section, "database");
  const first = (test: (section: Section) => unknown, a: Section, b: Section): number =>
    Number(!test(a)) - Number(!test(b));
  return sections
    .filter(({ name }) => `${shortened(name)}-`.startsWith(`${wanted}-`))
    .filter((section) => (databaseOf(section) ?? db) === db)
    .sort((a, b) =>
      first(databaseOf, a, b) ||
      first(({ name }) => name === bare, a, b) ||
      first(({ name }) => shortened(name) === wanted, a, b) ||
      a.name.length - b.name.length ||
      (a.name < b.name ? -1 : 1)
    )[0];
}
