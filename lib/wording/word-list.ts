import { calendarOf, lineOfVersion, parseVersion } from "@/lib/compilers";
import type { BackportsJson } from "@/lib/contract/backports";
import { filterText } from "@/lib/contract/filter-names";
import { count } from "@/lib/model/count";
import { numberedAs, type Project, type ReleaseTarget } from "@/lib/releases";

/** `byCalendar` counts the missing fixes that no clone has. */
type Tally = {
  checked: number;
  missing: number;
  notChecked: number;
  byCalendar: number;
  isFiltered: boolean;
  /** Some of the fixes that were checked are of miscompilations. */
  hasWrongCode: boolean;
  /** The fixed miscompilations that were left out. */
  wrongCode: { label: string; fixes: number } | null;
};

const KINDS: Record<ReleaseTarget["kind"], string> = {
  line: "the release line",
  release: "the release",
  branch: "the branch",
  tag: "the tag",
  commit: "the commit",
};

function wordResult(
  { repo, kind, name }: ReleaseTarget,
  { checked, missing, notChecked, byCalendar, isFiltered, hasWrongCode }: Tally,
): string {
  const what = `${KINDS[kind]} ${name} of ${repo}`;
  const fix = hasWrongCode ? "fix" : "crash fix";
  if (checked > 0)
    return `Checked ${what} for ${count(checked, fix, `${fix}es`)}: it lacks ${missing || "none"}${byCalendar > 0 ? ", as far as is known" : ""}.`;
  if (notChecked > 0) return `Nothing was checked against ${what}.`;
  const why = isFiltered
    ? "the search finds no crash report with a confirmed fix there"
    : "no imported crash report has a confirmed fix there";
  return `Nothing was checked against ${what}: ${why}.`;
}

export function wordMissingFixes(
  target: ReleaseTarget,
  tally: Tally,
): Pick<BackportsJson, "summary" | "notes"> {
  const { notChecked, byCalendar, wrongCode } = tally;
  const fixes = (number: number): string => count(number, "fix", "fixes");
  const advice = target.history ? "Fetch the clone and import it again." : "Import a clone to check.";
  const notes = [
    byCalendar > 0 &&
      `${fixes(byCalendar)} came to main after the line branched, and may have a backport that no thread tells of. ${advice}`,
    notChecked > 0 &&
      `Not checked: ${fixes(notChecked)} that ${target.history ? "the imported history lacks" : "cannot be placed without a clone"}.`,
    wrongCode !== null &&
      `Left out: ${count(wrongCode.fixes, "fixed miscompilation")}. Add ${filterText("label", wrongCode.label)} to check those.`,
  ];
  return { summary: wordResult(target, tally), notes: notes.filter((note) => note !== false) };
}

/** Why a name is no target in a repository, and what would be one. */
export function wordUnknownTarget(project: Project & { repo: string }, name: string): string {
  const { repo, history } = project;
  const calendar = calendarOf(numberedAs(project));
  if (history) return `The history of ${repo} has no branch, tag or commit "${name}".`;
  const [version, newest] = [
    /^(?:[a-z]+[-/]?)?\d+(?:\.|$)/.test(name) && parseVersion(name),
    calendar.at(-1),
  ];
  if (!version || !newest) return `Import a clone of ${repo} to check "${name}".`;
  const line = calendar.find((one) => one.name === lineOfVersion(numberedAs(project), version.numbers)?.name);
  const known = line
    ? `The releases of ${line.name} are ${line.firstRelease} ${line.isClosed ? `to ${line.releases.at(-1)?.version}` : "and those after it"}.`
    : `Its lines are ${calendar[0]?.name} to ${newest.name}.`;
  return `The calendar of ${repo} has no release "${name}". ${known} Import a clone to check any other tag.`;
}
