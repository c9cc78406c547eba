/** Databases that are built once, and copied for each run. */
import { createHash } from "node:crypto";
import type { PackagedVersion } from "./odoo_packages.ts";
import type { Postgres } from "./postgres.ts";
import { run, withProgress } from "./shell.ts";
import prepareForTests from "./python/prepare_for_tests.py" with { type: "text" };

export interface Template {
  name: string;
  version: PackagedVersion;
  /** What the user is told while it is built. */
  building: string;
  /** The template that it starts as a copy of. */
  from?: Template;
  /** The arguments of the Odoo command that builds it, and that command's standard input. */
  args: string[];
  input?: string;
}

const MODULES = ["sale_management", "stock", "purchase", "contacts", "crm", "project", "base_automation"];

/** What the tests in tests/apps need besides. */
export const FURTHER_APPS = `mrp pos_restaurant website_sale hr_holidays hr_expense hr_timesheet hr_recruitment
  mass_mailing calendar maintenance spreadsheet_dashboard survey payment_demo`.split(/\s+/);

/** Odoo as it is after its installation: for the demo, the benchmark, the sweep and the soak. */
export const DEMO: Template = {
  name: "template_demo",
  version: 19,
  building: `Creating a demo database with ${MODULES.join(", ")} (a few minutes, once)`,
  args: ["-i", MODULES.join(), "--with-demo", "--stop-after-init", "--no-http"],
};

export const TESTS: Template = {
  name: "template_tests",
  version: 19,
  building: "Adding French and the asset bundles to a copy of the demo database (a minute, once)",
  from: DEMO,
  args: ["shell", "--no-http"],
  input: prepareForTests,
};

export const APPS: Template = {
  name: "template_apps",
  version: 19,
  building: "Adding the further apps to a copy of the demo database (several minutes, once)",
  from: DEMO,
  args: ["-i", FURTHER_APPS.join(), "--stop-after-init", "--no-http"],
};

/** The same, with what `TESTS` adds. */
export const APPS_TESTS: Template = { ...TESTS, name: "template_apps_tests", from: APPS };

/** For the core of the live tests, on the web client that Odoo had up to 15. */
export const ODOO_14: Template = {
  name: "template_14",
  version: 14,
  building: "Creating a demo database of Odoo 14 (a few minutes, once)",
  args: ["-i", MODULES.join(), "--stop-after-init", "--no-http"],
};

/** Changes whenever the template would be built in another way. */
function recipeOf({ from, args, input }: Template): string {
  return createHash("sha256").update(JSON.stringify([from && recipeOf(from), args, input])).digest("hex");
}

export class Databases {
  readonly #provided = new Map<Template, Promise<void>>();

  /** `data` is Odoo's data folder, and `odoo` gives the command that runs Odoo on a database. */
  constructor(
    readonly postgres: Postgres,
    readonly data: string,
    readonly odoo: (version: PackagedVersion, db: string, args: string[]) => Promise<string[]>,
  ) {}

  #filestore(db: string): string {
    return `${this.data}/filestore/${db}`;
  }

  async #drop(db: string): Promise<void> {
    await this.postgres.sql(`DROP DATABASE IF EXISTS ${db} WITH (FORCE)`);
    await run(["rm", "-rf", this.#filestore(db)]);
  }

  /** Replaces `db` with a copy of the template. */
  async copy({ name }: Template, db: string): Promise<void> {
    await this.#drop(db);
    await this.postgres.sql(`CREATE DATABASE ${db} TEMPLATE ${name}`);
    await run(["cp", "-r", this.#filestore(name), this.#filestore(db)]);
  }

  provide(template: Template): Promise<void> {
    return this.#provided.getOrInsertComputed(template, () => this.#build(template));
  }

  /** Builds the template unless its comment names today's recipe. The comment is written last, so it means complete. */
  async #build(template: Template): Promise<void> {
    const { name, version, building, from, args, input } = template;
    const { sql, env } = this.postgres;
    const recipe = recipeOf(template);
    if (
      await sql(`SELECT shobj_description(oid, 'pg_database') FROM pg_database WHERE datname = '${name}'`) === recipe
    ) {
      return;
    }
    if (from) await this.provide(from);
    await withProgress(building, async () => {
      await (from ? this.copy(from, name) : this.#drop(name));
      await run(await this.odoo(version, name, args), { env, input });
      await sql(`COMMENT ON DATABASE ${name} IS '${recipe}'`);
    });
  }
}
