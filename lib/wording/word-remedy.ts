import type { ReportStatus } from "@/lib/claims";
import { branchNumbers, dayOf } from "@/lib/compilers";
import { shortRef } from "@/lib/history";
import {
  type Finding,
  isInClone,
  landingOf,
  type ReleaseEvidence,
  type Remedy,
  tellingStatus,
  type Unplaced,
} from "@/lib/releases";
import { sentence } from "./sentences";
import { wordEvidence, wordPass } from "./word-evidence";
import { pendingBackports } from "./word-fix";

const NEXT_STEPS: Partial<Record<ReportStatus, string>> = {
  "needs-reproducer": "add your reproducer to the report",
  "wont-fix": "work around it, or make your case in the report",
  reverted: "follow the report until the fix lands again",
  duplicate: "look for the original in the thread, and follow that",
  closed: "try the newest release; if that crashes too, report it as a new bug",
  "gone-on-trunk": "try a newer build of main; if that crashes too, say so in the report",
};

/** The build as its user would call it. Null if nothing tells which it is. */
function nameOfBuild({ asked: { build, placeIn }, location, project }: Finding): string | null {
  if (build.basedOn && location.name === build.basedOn.version)
    return `${build.basedOn.family.toUpperCase()} ${location.name}`;
  const isPlaced = build.revision && placeIn(project.repo ?? "");
  if (build.version && !isPlaced) return build.version;
  if (build.revision) return shortRef(build.revision);
  return build.day ? `main as of ${build.day}` : build.isTrunk ? "trunk" : null;
}

const UNPLACED: Record<Unplaced, (finding: Finding) => string> = {
  "no-version": () => "give your version or commit to learn whether your build has the fix",
  vendor: ({ asked }) =>
    `${asked.build.vendor} numbers its own builds, so the version cannot tell whether yours has the fix`,
  "other-project": ({ project }) =>
    `give the version of ${project.repo ?? "that project"} that yours has, which your log does not tell`,
  "far-ahead": (finding) =>
    `${nameOfBuild(finding)} is far past every known release, so give the upstream version, a commit, or a date as YYYY-MM-DD`,
  "unknown-revision": (finding) =>
    `${nameOfBuild(finding)} is not in the imported history, so only its date can tell whether it has the fix`,
  trunk: () => "yours is a build of main, and only its commit or date can tell whether it has the fix",
};

/** Why it cannot be told whether the build has the fix, and what would tell. */
function wordDoubt(finding: Finding): string {
  const { location, state, fix, project, asked } = finding;
  const name = nameOfBuild(finding);
  if (state.need === "assertions")
    return `only a run with assertions can tell whether ${name} still has this bug`;
  if (state.need === "clone" && fix && isInClone(fix) && !location.unplaced)
    return `no release ${name} is in the imported history, so fetch the clone to learn whether it has the fix`;
  if (state.need === "clone" && (!location.unplaced || location.unplaced === "no-version"))
    return project.history
      ? "the imported history lacks that fix, so fetch the clone to learn which builds have it"
      : `only a clone of ${project.repo ?? "its repository"} can tell whether ${name ?? "your build"} has the fix`;
  if (location.unplaced) return UNPLACED[location.unplaced](finding);
  if (state.need !== "exact-build") return `only a run can tell whether ${name} still has this bug`;
  if (asked.build.day)
    return "your build is of about the same date, so only its commit can tell whether it has the fix";
  return location.isMain
    ? `${name} is a build of main, and only its commit or date can tell whether it has the fix`
    : `"${name}" is not exact enough to tell whether your build has the fix`;
}

/** Why a build may be past the end of the bug, where nothing shows that it is. */
function wordPassed({ source }: ReleaseEvidence, name: string | null): string {
  const build = `your build, ${name},`;
  if (source.kind === "closing") return `the report was closed before ${build}`;
  if (source.kind === "run")
    return `${source.run.version} ${wordPass(source.run)} its reproducer without assertions, and you have ${name},`;
  if ("ref" in source) return `${build} already has ${shortRef(source.ref)},`;
  return `a comment says that it is gone in ${build}`;
}

function wordTry({ release, hint: { source } }: NonNullable<Remedy["worthTrying"]>): string {
  if (source.kind === "run")
    return `try ${release}, which ${wordPass(source.run)} the reproducer but was tested only without assertions`;
  if (source.kind === "suggested-fix")
    return `try ${release}, which has ${shortRef(source.ref)}, and say in the report whether that fixes it`;
  if (source.kind === "fix") return `try ${release}, which probably has the fix`;
  return `try ${release} or later; if that crashes too, ${source.kind === "closing" ? "report it as a new bug" : "say so in the report"}`;
}

function wordWayOut(finding: Finding, { upgradeTo, basedOn, worthTrying, passedHint }: Remedy): string {
  const { fix, status, location, evidence } = finding;
  const followed = tellingStatus(status);
  if (basedOn && !location.isMain) return `use a compiler that is based on ${basedOn} or later`;
  if (fix && passedHint?.source.kind === "fix")
    return "it probably has the fix, so the crash may be new: report it, and link this one";
  if (fix) {
    const { latest } = landingOf(fix.change);
    const main = latest ? `use a build of main from after ${dayOf(latest)}` : "use a newer build of main";
    const release = upgradeTo ? `upgrade to ${upgradeTo}` : worthTrying && wordTry(worthTrying);
    if (release && location.isMain) return `${release}, ${main}, or cherry-pick the fix`;
    return `${release ?? main}, or cherry-pick the fix`;
  }
  if (upgradeTo) return `upgrade to ${upgradeTo}`;
  if (passedHint)
    return `${wordPassed(passedHint, nameOfBuild(finding))} so the crash may be new: report it, and link this one`;
  if (worthTrying) return wordTry(worthTrying);
  const guess = status.fixes.find((one) => one.status === "suggested");
  if (guess && !evidence.some(({ source }) => source.kind === "suggested-fix"))
    return `try a build with ${shortRef(guess.change.ref)}, and say in the report whether that fixes it`;
  if (followed.original && !followed.original.status)
    return `read ${followed.original.key}, which may name a fix`;
  if (
    followed.status === "closed" &&
    evidence.some(({ basis, says }) => basis === "run" && says === "crashes")
  )
    return "its reproducer still crashes, so say so in the report";
  const follow = `follow ${followed === status ? "the report" : followed.key}, and add your reproducer if it differs`;
  return NEXT_STEPS[followed.status] ?? follow;
}

/** How to get a build that does not crash. A flag comes beside an upgrade, which not everyone can make. */
export function wordRemedy(finding: Finding, remedy: Remedy, prefix = ""): string {
  const { upgradeTo, flag, older, passedHint } = remedy;
  const meanwhile = [
    flag && `its reproducer compiles with \`${flag.flags.join(" ")}\`, tested on ${flag.version}`,
    older && !upgradeTo && `${older} compiles its reproducer`,
  ].flatMap((words) => (words && !passedHint ? sentence(words) : []));
  return [sentence(prefix + wordWayOut(finding, remedy)), ...meanwhile].join(" ");
}

/** With no clone, an older line lacks a fix only as far as anyone has said. */
function wordNoBackport({ fix, location, state }: Finding, { upgradeTo }: Remedy): string[] {
  const { lineName } = location;
  if (!fix || isInClone(fix) || state.lacks.length === 0 || !lineName) return [];
  const isOnLine = upgradeTo?.startsWith(`${lineName}.`);
  const isAsked = pendingBackports(fix).some(
    ({ branch }) => !branch || branchNumbers(branch).join(".") === lineName,
  );
  return isOnLine || isAsked ? [] : [`No backport to ${lineName} is known.`];
}

/** What the person who has this build should do. */
export function wordAction(finding: Finding, remedy: Remedy): string {
  const { state, outcome, fix, location, status } = finding;
  const name = nameOfBuild(finding);
  const words = (entry: ReleaseEvidence | undefined): string =>
    entry ? wordEvidence(entry, status.key) : "";
  if (state.state === "fixed")
    return `Your build, ${name}, should ${fix ? "have this fix" : "not have this crash"}: report yours as a new bug, and link this one.`;

  if (state.state === "unaffected") {
    const why = `yours may be another bug, since ${name} should not have this one: ${words(state.because[0])}`;
    const release = remedy.upgradeTo ?? remedy.worthTrying?.release;
    const next = release
      ? `Try ${release}; if that crashes too, report yours as a new bug, and link this one.`
      : `Say in the report that ${name} crashes, and add your reproducer.`;
    return `${sentence(why)} ${next}`;
  }
  const have =
    (remedy.passedHint && !fix) || (location.unplaced && outcome !== "lacks-fix") ? "" : `you have ${name}: `;
  if (state.against.length > 0 && outcome !== "lacks-fix") {
    const sides = `the evidence on ${name} disagrees: ${words(state.because[0])}, but ${words(state.against[0])}`;
    return `${sentence(sides)} ${remedy.upgradeTo ? `Upgrade to ${remedy.upgradeTo}, or say` : "Say"} in the report that yours crashes.`;
  }
  const doubt = outcome === "cannot-tell" ? [sentence(wordDoubt(finding))] : [];
  return [wordRemedy(finding, remedy, have), ...wordNoBackport(finding, remedy), ...doubt].join(" ");
}
