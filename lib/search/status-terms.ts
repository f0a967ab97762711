import { flagValues } from "./entry-values";
import { filterTerm } from "./filters";
import { fieldTerm } from "./terms";

/** What links and grouping have settled about a report. */
export type StatusFacts = {
  status: string;
  /** Of its own confirmed, unreverted fixes. */
  fixRefs: string[];
  isBackported: boolean;
  isDuplicate: boolean;
  isGroupFixed: boolean;
};

export const fixTerm = (ref: string): string => fieldTerm("fix", ref.toLowerCase());

export function statusTerms({
  status,
  fixRefs,
  isBackported,
  isDuplicate,
  isGroupFixed,
}: StatusFacts): string[] {
  const isFixed = status === "fixed" || fixRefs.length > 0;
  const flags = flagValues({
    "is:fixed": isFixed,
    "is:backported": isBackported,
    "is:duplicate": isDuplicate || status === "duplicate",
    "is:reverted": status === "reverted",
    "is:still-crashes": status === "still-crashes",
    "is:gone-on-trunk": status === "gone-on-trunk",
    "is:needs-reproducer": status === "needs-reproducer",
    "is:wont-fix": status === "wont-fix",
    "has:fixed-duplicate": isGroupFixed && !isFixed,
  });
  return [...flags.map(({ name, value }) => filterTerm(name, value)), ...fixRefs.toSorted().map(fixTerm)];
}
