import type { Value } from "./profile.ts";

/** What a person would call a row: its name, else the first words in it. */
export function titleAmong(cells: Record<string, Value>): string {
  const texts = [cells.display_name, cells.name, ...Object.values(cells)]
    .map((value) => value && typeof value === "object" && "name" in value ? value.name : value);
  return texts.find((text) => typeof text === "string") ?? "";
}
