/** What references stand for during one run of a scenario. */
import type { Location } from "../../../profiles/profile.ts";
import type { Scenario } from "./read.ts";
import { DAY, filled, referencesIn, type Scalar } from "./template.ts";

const SECRET_NAME = /passw|pwd|secret|token|api_?key/i;

export class Scope {
  /** It begins with a letter, so that nothing takes it for a number. */
  readonly unique = `u${crypto.randomUUID().slice(0, 8)}`;
  readonly #records = new Map<string, { model?: string; id: number; name: string }>();

  /** @param timeZone gives the user's, once it is known. */
  constructor(readonly scenario: Scenario, readonly timeZone: () => string | undefined) {}

  fill<T>(data: T): T {
    return filled(data, (reference) => this.#value(reference));
  }

  #value(reference: string): Scalar {
    if (reference === "unique") return this.unique;
    const [day, days = 0] = reference.match(DAY) ?? [];
    if (day) return Temporal.Now.plainDateISO(this.timeZone()).add({ days: Number(days) }).toString();
    const [name, part] = reference.split(".");
    const value = part ? this.#records.get(name)?.[part as "id" | "name"] : this.scenario.variables.get(name);
    if (value === undefined) throw new Error(`\${${reference}} has no value.`);
    return part ? value : this.fill(value);
  }

  /** The values to mask: of variables with a secret's name, and of those that a step uses as a password. */
  secrets(): string[] {
    const { steps, variables } = this.scenario;
    const passwords = steps.flatMap(({ args }) => referencesIn(String(args.password ?? "")));
    return [...variables.keys()].filter((name) => SECRET_NAME.test(name) || passwords.includes(name))
      .map((name) => String(this.#value(name)));
  }

  /** Gives a record the name `as`. @returns false if it is not saved. */
  name(as: string, { model, res_id, name = "" }: Omit<Location, "profile">): boolean {
    if (res_id) this.#records.set(as, { model, id: res_id, name });
    return Boolean(res_id);
  }

  /** A record's name can change: an invoice gets its own when it is posted. */
  refresh({ model, res_id, name }: Location): void {
    for (const record of this.#records.values()) {
      if (name && record.model === model && record.id === res_id) record.name = name;
    }
  }
}
