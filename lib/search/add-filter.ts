import { FIXED_VALUES, type FilterName } from "@/lib/contract/filter-names";
import { CrashdexError } from "@/lib/model/errors";
import { anyOf, not, type Condition } from "./condition";
import { readDateRange } from "./date-range";
import { filterCondition, titleCondition, type ValueFilter } from "./filters";
import type { Query } from "./query";
import type { Token } from "./read-tokens";
import { wordsOf } from "./words";

// "Loop*", but not "operator*" or "Optional::operator*"
const WILDCARD = /(?<!^|operator)\*$/;
// "clang,opt", but not "operator," or "loop(licm,indvars)"
const ALTERNATIVES = /^[^,(<]+(?:,[^,(<]+)+$/;
// "19.1", "llvmorg-19.1.0", "trunk"
const VERSION = /^(?:(?:llvmorg-|v)?\d|trunk$)/i;

function refuse(message: string): never {
  throw new CrashdexError("invalid-input", message);
}

function valueCondition(name: ValueFilter | "title", typed: string, quoted: boolean): Condition {
  const isStart = !quoted && WILDCARD.test(typed);
  const value = isStart ? typed.slice(0, -1) : typed;
  if (value.trim() === "") refuse(`${name}: needs a value.`);
  if (name === "title") {
    return titleCondition(value, isStart) ?? refuse(`title: needs a word. Search for ${typed} without it.`);
  }
  if (name === "is" || name === "has") {
    const known: readonly string[] = FIXED_VALUES[name];
    if (!known.includes(typed.toLowerCase())) refuse(`${name}:${typed} is unknown. Use ${known.join(", ")}.`);
  }
  if (["version", "crashes-on", "regression"].includes(name) && !VERSION.test(value)) {
    refuse(`${name}:${typed} is not a version. Use 19, 19.1, 19.1.0, or 18,19 for either.`);
  }
  if (name.endsWith("frame") && isStart && value.includes("::") && !value.endsWith("::")) {
    const cut = value.lastIndexOf("::");
    refuse(`A * follows one name. Use ${name}:${value.slice(0, cut)} ${name}:${value.slice(cut + 2)}*.`);
  }
  return filterCondition(name, value, isStart && !value.endsWith("::"));
}

export function addFilter(query: Query, name: FilterName, { value, quoted, negated }: Token): void {
  if (name === "created" || name === "closed") {
    const range =
      readDateRange(value) ??
      refuse(`${name}:${value} is not a date range. Use 2024-03-05, 2024-03, >=2024 or 2024-01..2024-06.`);
    query.ranges.push({ ...range, field: name, negated });
    return;
  }
  const values = !quoted && ALTERNATIVES.test(value) ? value.split(",") : [value];
  const condition = anyOf(values.map((one) => valueCondition(name, one, quoted)));
  query.conditions.push(negated ? not(condition) : condition);
  if (name === "title" && !negated) {
    const words = wordsOf(value);
    query.phrases.push(...words.map((word) => ({ words: [word], isStart: value.endsWith("*") })));
  }
}
