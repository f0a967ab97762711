import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { type Bug, bug, crashLog } from "./made-up-crash";
import { Random } from "./random";
import { sentence, word } from "./vocabulary";

export const REPO = "example/compiler";
const OPERATIONS = ["add nsw", "mul", "and", "xor", "shl", "sub nuw", "lshr"];
const START = Date.UTC(2015, 0, 1);

/** A quarter of reports are of an earlier bug, and a few bugs get most of those. */
function bugNumberOf(seed: number, number: number): number {
  const random = new Random(seed, number, 4);
  return random.chance(0.25) ? 1 + random.skewed(number, 10) : number;
}

export function bugOf(seed: number, number: number): Bug {
  return bug(seed, bugNumberOf(seed, number));
}

function reproducer(random: Random): string {
  const lines = random.times(
    random.around(35),
    (n) => `  %v${n + 1} = ${random.pick(OPERATIONS)} i32 %v${random.below(n + 1)}, ${random.below(4_096)}`,
  );
  return [`define i32 @${word(random.below(5_000))}(i32 %v0) {`, ...lines, "  ret i32 %v0", "}"].join("\n");
}

function prose(random: Random): string {
  return random.times(random.around(4), () => `${sentence(random, 14)}.`).join(" ");
}

const fenced = (language: string, text: string): string => `\`\`\`${language}\n${text}\n\`\`\``;

/** A report in the form of `gh issue list --json`, about 10 KB on average. */
function report(seed: number, number: number): object {
  const random = new Random(seed, number, 5);
  const [original, found] = [bugNumberOf(seed, number), bugOf(seed, number)];
  const log = fenced("", crashLog(found, random, random.chance(0.2)));
  const comments = random.times(random.around(3), () => prose(random));
  const isClosed = random.chance(0.6);
  if (isClosed && original !== number && random.chance(0.3)) comments.push(`Duplicate of #${original}`);
  else if (isClosed && random.chance(0.3)) comments.push(`Fixed by ${new Random(seed, original, 6).hex(40)}`);
  return {
    number,
    url: `https://github.com/${REPO}/issues/${number}`,
    title: `[${found.pass}] ${sentence(random, 7)}`,
    body: [prose(random), fenced("llvm", reproducer(random)), log].join("\n\n"),
    state: isClosed ? "CLOSED" : "OPEN",
    createdAt: new Date(START + number * 300_000 + random.below(300_000)).toISOString(),
    author: { login: `reporter-${random.skewed(5_000)}` },
    labels: [{ name: "crash" }, { name: `llvm:${found.flag}` }],
    comments: comments.map((body) => ({ author: { login: `triager-${random.skewed(200)}` }, body })),
  };
}

/** A report with many comments. One in ten posts another crash, and one in ten a reproducer. */
export function longThread(seed: number, number: number, comments: number, paragraphs = 1): object {
  const random = new Random(seed, number, 8);
  const extra = (n: number): string =>
    n % 10 === 0
      ? fenced("", crashLog(bugOf(seed, number + n), random, false))
      : n % 10 === 5
        ? fenced("llvm", reproducer(random))
        : "";
  const body = (n: number): string =>
    [...random.times(paragraphs, () => prose(random)), extra(n)].join("\n\n");
  return {
    ...report(seed, number),
    comments: random.times(comments, (n) => ({ author: { login: `triager-${n % 50}` }, body: body(n) })),
  };
}

export type ReportRange = { seed: number; from: number; to: number };

/** Reports `from` to `to`, a line each. A report depends only on the seed and its number. */
export function* reportLines({ seed, from, to }: ReportRange): Iterable<string> {
  for (let number = from; number <= to; number++) yield `${JSON.stringify(report(seed, number))}\n`;
}

export async function writeReports(file: string, range: ReportRange): Promise<string> {
  await pipeline(reportLines(range), createWriteStream(file));
  return file;
}

/** Logs of bugs among the first `reports`, half of them from release builds. One in five is of a new bug. */
export function pastedLogs(seed: number, reports: number, count: number): string[] {
  const random = new Random(seed, reports, 7);
  return random.times(count, (n) => {
    const found = n % 5 === 4 ? bug(seed, -n) : bugOf(seed, 1 + random.below(reports));
    return crashLog(found, random, random.chance(0.5));
  });
}
