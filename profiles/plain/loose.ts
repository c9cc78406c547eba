/** The inputs of the web client that belong to no field, such as a filter in a side panel or the cells of a matrix. */
import type { Field, Profile } from "../profile.ts";
import { control, describe, groups, type InputGroup } from "./inputs.ts";

export interface LooseInputs {
  /** Makes a test of whether the profile reads an input of that layer by itself. */
  isReadIn(layer: number): (input: Element) => boolean;
  /** The number that the client takes an input's text for, if it takes it for one. */
  numberOf?(input: Element): number | undefined;
  cellOf?(layer: number, input: Element): Field["cellOf"];
  typedNumber?(value: number): string;
}

/** The same profile, which also answers for an owner that is `loose`. */
export function withLooseInputs(profile: Profile, inputs: LooseInputs): Profile {
  const { isReadIn, numberOf, cellOf, typedNumber = String } = inputs;
  function groupsIn(layer: number): InputGroup[] {
    const isRead = isReadIn(layer);
    const dialogs = layer ? [] : profile.scene().dialogs;
    const isLoose = (input: HTMLInputElement): boolean =>
      input.type !== "file" && !isRead(input) && !dialogs.some(({ el }) => el.contains(input));
    return groups(profile.regions(layer).roots, isLoose);
  }
  function fieldOf(layer: number, group: InputGroup): Field {
    const [input] = group.inputs;
    const [field, value] = [{ ...describe(group), cellOf: cellOf?.(layer, input) }, numberOf?.(input)];
    return value === undefined || field.type !== "char" ? field : { ...field, type: "float", value };
  }
  return {
    ...profile,
    form: (owner) =>
      owner.loose
        ? { el: document.body, dirty: false, fields: groupsIn(owner.layer).map((group) => fieldOf(owner.layer, group)) }
        : profile.form(owner),
    control: (ref) =>
      ref.loose ? control(groupsIn(ref.layer).find(({ name }) => name === ref.name)) : profile.control(ref),
    typed: (ref, value) =>
      !ref.loose ? profile.typed(ref, value) : typeof value === "number" ? typedNumber(value) : value,
  };
}
