import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { readShown, type Shown } from "@/lib/match/read-paste";
import { type Analysis, analyzeThread } from "@/lib/signature";
import { ghIssueSchema, threadFromGh } from "@/lib/sources/json/gh-issue";
import { type Query as LabelledQuery, readLabelledSet, readLines } from "./labelled-set";

export type Report = {
  number: number;
  analysis: Analysis;
  fix?: { ref: string; date: string | null };
  /** The earliest report of the same bug. */
  original?: number;
};

/** `date` is the day of the trunk build that is taken to have crashed. */
export type Query = Omit<LabelledQuery, "text"> & { shown: Shown; date?: string };

type Round = { indexed: Set<number>; queries: Query[] };
export type AnalyzedSet = { reports: Report[]; rounds: Round[] };

const REPLAY_STEPS = 8;

function analyze(issue: { number: number }): Report {
  return {
    number: issue.number,
    analysis: analyzeThread(threadFromGh(ghIssueSchema.parse(issue), "llvm/llvm-project")),
  };
}

function readLookups(folder: string): AnalyzedSet {
  const { reports, rounds } = readLabelledSet(folder);
  return {
    reports: reports.map(analyze),
    rounds: rounds.map(({ leftOut, queries }) => ({
      indexed: new Set(reports.map(({ number }) => number).filter((number) => !leftOut.has(number))),
      queries: queries.map(({ text, ...labels }) => ({ ...labels, shown: readShown(text) })),
    })),
  };
}

/** The second column by the first, below a line of headings. */
function readTable(file: string): Map<number, string> {
  const rows = readFileSync(file, "utf8").trim().split("\n").slice(1);
  return new Map(rows.map((row) => row.split("\t")).map(([number, value = ""]) => [Number(number), value]));
}

function readTracker(folder: string): Report[] {
  const fixes = readTable(path.join(folder, "fixes.tsv"));
  const originals = readTable(path.join(folder, "duplicates.tsv"));
  const commits = readFileSync(path.join(folder, "fix-commits.log"), "utf8").matchAll(
    /^commit (\w+).*\n(?:\w+: .*\n)*?Date: +(.*)/gm,
  );
  const dates = new Map([...commits].map(([, hash, date = ""]) => [hash, new Date(date).toISOString()]));
  return readLines<{ number: number }>(path.join(folder, "issues.jsonl.gz"))
    .map(analyze)
    .map((report) => {
      const [ref, original] = [fixes.get(report.number), originals.get(report.number)];
      return {
        ...report,
        ...(ref && { fix: { ref, date: dates.get(ref) ?? null } }),
        ...(original && { original: Number(original) }),
      };
    })
    .sort((a, b) => a.number - b.number);
}

/** Asks for each report's body among the earlier threads: new bugs in a few steps, and each known repeat. */
function readReplay(folder: string): AnalyzedSet {
  const reports = readTracker(folder);
  const roundOf = (asked: Report[]): Round => {
    const earlier = reports.filter(({ number }) => number < (asked[0]?.number ?? 0));
    const queries = asked.map(({ number, analysis, original }) => ({
      id: `${original ? "repeat" : "new"}-${number}`,
      kind: original ? "repeat" : "new",
      ignore: number,
      shown: readShown(analysis.thread.posts[0]?.body ?? ""),
      ...(original
        ? {
            right: earlier
              .filter((other) => original === (other.original ?? other.number))
              .map((other) => other.number),
          }
        : { date: asked[0]?.analysis.thread.createdAt?.slice(0, 10) }),
    }));
    return {
      indexed: new Set(earlier.map(({ number }) => number)),
      queries: queries.filter(({ shown }) => shown.crashes.length > 0),
    };
  };
  const fresh = reports.filter(({ fix, original }) => fix && !original);
  const size = Math.ceil(fresh.length / REPLAY_STEPS);
  const steps = Array.from({ length: REPLAY_STEPS }, (_, step) =>
    fresh.slice(step * size, (step + 1) * size),
  );
  const repeats = reports.filter(({ original }) => original).map((report) => [report]);
  return { reports, rounds: [...steps, ...repeats].map(roundOf) };
}

/** A folder of labelled lookups, or a tracker to replay. docs/matching.md describes both. */
export function readAnalyzedSet(folder: string): AnalyzedSet {
  return existsSync(path.join(folder, "queries.jsonl.gz")) ? readLookups(folder) : readReplay(folder);
}
