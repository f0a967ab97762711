import { FIXED_VALUES, type FilterName } from "@/lib/contract/filter-names";
import { functionName } from "@/lib/crash";
import { CrashdexError } from "@/lib/model/errors";
import { anyOf, hasTerm, not, type Condition } from "./condition";
import { readDateRange } from "./date-range";
import { filterCondition, titleCondition, type ValueFilter } from "./filters";
import { anchored, type Query } from "./query";
import type { Token, Value } from "./read-tokens";
import { EVERY_REPORT } from "./terms";
import { wordsOf } from "./words";

// "Loop*", but not "operator*" or "Optional::operator*"
const WILDCARD = /(?<!^|operator)\*$/;
// "19.1", "llvmorg-19.1.0", "trunk"
const VERSION = /^(?:(?:llvmorg-|v)?\d|trunk$)/i;

function refuse(message: string): never {
  throw new CrashdexError("invalid-input", message);
}

function valueCondition(name: ValueFilter | "title" | "no", { value: typed, quoted }: Value): Condition {
  const isStart = !quoted && WILDCARD.test(typed);
  const value = isStart ? typed.slice(0, -1) : typed;
  if (value.trim() === "") refuse(`${name}: needs a value.`);
  if (name === "title") {
    return titleCondition(value, isStart) ?? refuse(`title: needs a word. Search for ${typed} without it.`);
  }
  if (name === "is" || name === "has" || name === "no") {
    const known: readonly string[] = FIXED_VALUES[name];
    if (!known.includes(typed.toLowerCase())) refuse(`${name}:${typed} is unknown. Use ${known.join(", ")}.`);
  }
  if (name === "no") return anchored([not(filterCondition("has", value))]);
  if (["version", "crashes-on", "regression"].includes(name) && !VERSION.test(value)) {
    refuse(`${name}:${typed} is not a version. Use 19, 19.1, 19.1.0, or 18,19 for either.`);
  }
  if (name.endsWith("frame") && isStart && value.includes("::") && !value.endsWith("::")) {
    const cut = value.lastIndexOf("::");
    refuse(`A * follows one name. Use ${name}:${value.slice(0, cut)} ${name}:${value.slice(cut + 2)}*.`);
  }
  // A frame copied from a log has its parameters and template arguments.
  const bare = name.endsWith("frame") && /[(<]/.test(value) ? functionName(value) : null;
  if (bare) return anyOf([filterCondition(name, value), filterCondition(name, bare)]);
  return filterCondition(name, value, isStart && !value.endsWith("::"));
}

export function addFilter(query: Query, name: FilterName, token: Token): void {
  const { value, negated, others, raw } = token;
  // GitHub's search box starts with it, and every report is one.
  if (raw === "is:issue") return void query.conditions.push(hasTerm(EVERY_REPORT));
  if (name === "created" || name === "closed") {
    const range =
      (others.length === 0 ? readDateRange(value) : null) ??
      refuse(`${raw} is not a date range. Use 2024-03-05, 2024-03, >=2024 or 2024-01..2024-06.`);
    query.ranges.push({ ...range, field: name, negated });
    return;
  }
  const values = [token, ...others].map((one) => ({
    value: one.value,
    condition: valueCondition(name, one),
  }));
  const condition = anyOf(values.map((one) => one.condition));
  query.conditions.push(negated ? not(condition) : condition);
  if (negated) return;
  if (name === "title") {
    const words = values.flatMap((one) => wordsOf(one.value));
    query.phrases.push(...words.map((word) => ({ words: [word], isStart: value.endsWith("*") })));
  } else if (name !== "no") query.values.push(...values.map((one) => ({ ...one, name })));
}
