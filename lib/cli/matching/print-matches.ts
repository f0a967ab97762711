import { statusLabel } from "@/lib/claims";
import { type BucketJson, bucketStateLabel, wordTeamRecord } from "@/lib/contract/buckets";
import type { DoubtJson, LookupJson, MatchedCrashJson } from "@/lib/contract/match";
import { shortRef } from "@/lib/history";
import { print, printTable } from "../output";
import { printAnswer } from "../print-answer";
import { isNew } from "./bucket-store";
import { clip, type RunResult, summarizeRun, wordMatch, wordStatus, wordUpstream } from "./word-run";

export function printCoverage({ summary, warnings }: LookupJson["coverage"]): void {
  print([summary, ...warnings].join(" "));
}

function printDoubt({ headline, fixes }: DoubtJson): void {
  print(`  ${headline}`);
  printTable(
    fixes.map(({ report, ref, date }) => [report, `fixed by ${shortRef(ref)}`, date ?? ""]),
    "    ",
  );
}

function printCrash(file: string, crash: MatchedCrashJson): void {
  const tool = [crash.tool, crash.version].filter(Boolean).join(" ");
  const pass = crash.pass ? `, running ${crash.pass}` : "";
  print(
    `${file}: ${crash.kind}${tool && ` in ${tool}`}${pass}${crash.count > 1 ? ` (${crash.count} times)` : ""}`,
  );
  print(`  Signature: ${crash.signature}`);
  if (crash.bucket) print(`  Bucket ${crash.bucket.id.slice(0, 8)}: ${wordTeamRecord(crash.bucket)}.`);
  if (crash.answer) printAnswer(crash.answer);
  if (crash.answer?.asksForBuild) print("  Give your version, commit or date with --build to learn more.");
  if (crash.answer?.workaround) print(`  Workaround: ${crash.answer.workaround}`);
  for (const advice of crash.advice) print(`  ${advice}`);
  if (crash.doubt) printDoubt(crash.doubt);
  for (const match of crash.matches) {
    print(`\n  ${match.verdict.padEnd(9)}  ${match.report}  ${clip(match.title.replace(/\s+/g, " "), 90)}`);
    print(`${" ".repeat(13)}${statusLabel(match.status)}`);
    // A further related report says only what it shares most, and what speaks against it.
    const isBrief = match.verdict === "related" && match !== crash.matches[0];
    for (const [index, reason] of match.reasons.entries())
      if (!isBrief || index === 0 || index === match.reasons.length - 1)
        print(`${" ".repeat(13)}- ${reason}`);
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

export function printBuckets(buckets: BucketJson[]): void {
  const rows = buckets.map((bucket) => [
    bucket.id.slice(0, 8),
    bucketStateLabel(bucket.state, bucket.upstream?.isSure),
    String(bucket.count),
    bucket.lastSeen.slice(0, 10),
    clip(bucket.title, 80),
    wordUpstream(bucket),
  ]);
  if (rows.length > 0) printTable([["Id", "State", "Count", "Last seen", "Crash", "Upstream"], ...rows, []]);
}

export function printStillNew({ absent }: RunResult): void {
  if (absent.some(isNew)) print("Still new, from other runs:");
  printBuckets(absent.filter(isNew));
}

export function printRun(run: RunResult): void {
  const hasBuckets = run.rows.some(({ crash }) => crash.bucket);
  const cells = run.rows.map(({ crash, files, signatures }) => {
    const [{ bucket }, [file = ""]] = [crash, files];
    const variants = signatures.size > 1 ? ` (${signatures.size} variants)` : "";
    const record = bucket ? `${bucket.id.slice(0, 8)}: ${wordTeamRecord({ ...bucket, filedAs: null })}` : "-";
    return [
      ...[clip(crash.label, 70) + variants, String(files.size), wordStatus(crash), wordMatch(crash), file],
      ...(hasBuckets ? [record] : []),
    ];
  });
  const header = ["Crash", "Logs", "Status", "Match", "Example", ...(hasBuckets ? ["Bucket"] : [])];
  if (cells.length > 0) printTable([header, ...cells, []]);
  printStillNew(run);
  print(summarizeRun(run));
}
