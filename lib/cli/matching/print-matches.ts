import type { LookupJson, MatchedCrashJson } from "@/lib/contract/match";
import { statusLabel } from "@/lib/fixes";
import { count } from "@/lib/model/count";
import { print, printTable } from "../output";
import { noveltyOf, type DistinctCrash } from "./tally";

const clip = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length - 1)}…` : text;

export function printCoverage({ summary, warnings }: LookupJson["coverage"]): void {
  print([summary, ...warnings].join(" "));
}

function printCrash(file: string, crash: MatchedCrashJson): void {
  const tool = [crash.tool, crash.version].filter(Boolean).join(" ");
  print(`${file}: ${crash.kind}${tool && ` in ${tool}`}${crash.pass ? `, running ${crash.pass}` : ""}`);
  print(`  Signature: ${crash.signature}`);
  if (crash.answer) print(`  ${crash.answer.sentence}`);
  if (crash.answer?.asksForBuild) print("  Give your version or commit with --build to learn more.");
  if (crash.answer?.workaround) print(`  Workaround: ${crash.answer.workaround}`);
  if (noveltyOf(crash) === "new")
    print(`  No match${crash.matches.length > 0 ? "; these are only related:" : "."}`);
  for (const match of crash.matches) {
    print(`\n  ${match.verdict.padEnd(9)}  ${match.report}  ${clip(match.title.replace(/\s+/g, " "), 90)}`);
    print(`${" ".repeat(13)}${statusLabel(match.status)}; score ${match.score.toFixed(2)}`);
    if (match.verdict !== "related" || match === crash.matches[0]) {
      for (const reason of match.reasons) print(`${" ".repeat(13)}- ${reason}`);
    }
  }
  print();
}

export function printLookup(file: string, { crashes }: LookupJson): void {
  if (crashes.length === 0) {
    print(
      `${file}: no crash found. Looked for a backtrace, a failed assertion, UNREACHABLE, a fatal error or an internal compiler error.`,
    );
    print("  To look for words instead, use `crashdex search`.\n");
  }
  for (const crash of crashes) printCrash(file, crash);
}

export function printTally(rows: DistinctCrash[], logs: { read: number; clean: number }): void {
  const cells = rows.map(({ crash, files }) => {
    const [match] = crash.matches;
    const note = match?.verdict === "related" ? "only related" : statusLabel(match?.status ?? "");
    const [file = ""] = files;
    return [
      String(files.size),
      noveltyOf(crash),
      match ? `${match.report} (${note})` : "-",
      file,
      clip(crash.signature, 100),
    ];
  });
  if (cells.length > 0) printTable([["Logs", "Status", "Best match", "Example", "Crash"], ...cells, []]);
  const fresh = rows.filter(({ crash }) => noveltyOf(crash) === "new").length;
  const clean = logs.clean > 0 ? ` ${count(logs.clean, "log has", "logs have")} no crash.` : "";
  print(
    `${count(rows.length, "distinct crash", "distinct crashes")} in ${count(logs.read, "log")}, ${fresh} new.${clean}`,
  );
}
