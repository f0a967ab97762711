import type { DoubtJson } from "@/lib/contract/match";
import type { Crash } from "@/lib/crash";
import { groupBy } from "@/lib/model/group-by";
import type { KnownFix } from "./judge";
import type { Profile } from "./profile";

type Doubted = { report: string; isClose: boolean; fix?: KnownFix };

/** What can be said of a crash whose matches, best first, are only related. */
export function wordDoubt({ kind }: Profile, matches: Doubted[]): DoubtJson {
  const fixed = matches.flatMap(({ report, isClose, fix }) => (isClose && fix ? [{ report, ...fix }] : []));
  const fixes = [...groupBy(fixed, ({ ref }) => ref).values()].flatMap((same) => same.slice(0, 1));
  const areAllInBuild = fixes.every(({ buildHasFix }) => buildHasFix);
  if (fixes.length > 1) {
    const outlook = areAllInBuild
      ? "Your build has them all, so it is probably a new bug"
      : "Yours may be one of these bugs, or a new one";
    return {
      headline: `This ${kind === "assertion" ? kind : "crash"} has had ${fixes.length} different fixes. ${outlook}:`,
      fixes: fixes
        .map(({ report, ref, date }) => ({ report, ref, date }))
        .sort((a, b) => (b.date ?? "").localeCompare(a.date ?? "")),
    };
  }
  const [sole] = fixes;
  if (sole && areAllInBuild) {
    const when = sole.date ? ` on ${sole.date}` : "";
    return {
      headline: `Same place as ${sole.report}, fixed${when}. Your build has that fix, so it is probably a new bug.`,
      fixes: [],
    };
  }
  return { headline: matches.length > 0 ? "No confident match. Closest:" : "No match.", fixes: [] };
}

/** How to get a log that names the faulty pass, where a verifier failed only after them all. */
export function adviceFor({ message, tool, command }: Crash): string[] {
  if (!message?.startsWith("Broken ") || command?.includes("verify-each")) return [];
  const flag = tool?.startsWith("clang")
    ? "-Xclang -llvm-verify-each"
    : tool === "llc"
      ? null
      : "-verify-each";
  return flag
    ? [`The verifier found damage that an earlier pass did. Run again with ${flag} to learn which.`]
    : [];
}
