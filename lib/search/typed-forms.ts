import type { FilterValue } from "./entry-values";
import { scopesOf } from "./terms";
import { fold } from "./words";

const LONGEST_COMPLETION = 200;

/** `topframe:` completes from the same names as `frame:`, and so do `topfile:` and `toppass:`. */
export const typedForm = (name: string, typed: string): string =>
  `${name.replace(/^top/, "")}:${fold(typed)}`;

/** The ways in which someone may begin to type a value: a function by any of its scopes. */
export function typedFormsOf({ name, value }: FilterValue): string[] {
  if (value.length > LONGEST_COMPLETION || name === "is" || name === "has") return [];
  const scopes = name.endsWith("frame") || name.endsWith("pass") ? scopesOf(value) : [value];
  return scopes.map((_, index) =>
    typedForm(name, scopes.slice(index).join("::")).slice(0, LONGEST_COMPLETION),
  );
}
