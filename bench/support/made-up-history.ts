import { spawn } from "node:child_process";
import { once } from "node:events";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { Random } from "./random";

/** Commit n × FIX_EVERY fixes issue n. */
export const FIX_EVERY = 30;

const RELEASE_LINES = 20;
const PICKS_A_LINE = 100;
const FIRST_PULL_REQUEST = 1_000_000;
const START = Date.UTC(2022, 0) / 1000;

const seed = new Random(1);
const WORDS = seed.times(5_000, () =>
  seed.times(2 + seed.below(8), () => seed.pick([..."etaoinshrdlucmfwypvbgk"])).join(""),
);

/** About 400 bytes on average, with a pull request number and now and then a review. */
function messageOf(index: number): string {
  const random = new Random(2, index);
  const words = (count: number): string =>
    random.times(count, () => WORDS[random.skewed(WORDS.length)]).join(" ");
  return [
    `[${words(1)}] ${words(7)} (#${FIRST_PULL_REQUEST + index})`,
    words(random.around(35)).replace(/(.{60}\S*) /g, "$1\n"),
    ...(index % FIX_EVERY === 0 ? [`Fixes #${index / FIX_EVERY}`] : []),
    ...(random.chance(0.3) ? [`Differential Revision: https://reviews.llvm.org/D${index}`] : []),
  ].join("\n\n");
}

function commit(branch: string, index: number, message: string, from?: string): string {
  const committer = `committer Developer <developer@example.org> ${START + index * 60} +0000`;
  return `commit refs/heads/${branch}\n${committer}\ndata ${message.length}\n${message}\n${from ? `from ${from}\n` : ""}\n`;
}

function* fastImportStream(start: number, end: number): Iterable<string> {
  const apart = Math.floor(end / (RELEASE_LINES + 1));
  for (let index = start + 1; index <= end; index++) {
    yield commit(
      "main",
      index,
      messageOf(index),
      index === start + 1 && start > 0 ? "refs/heads/main^0" : undefined,
    );
    if (start > 0 || index % apart !== 0 || index / apart > RELEASE_LINES) continue;
    const major = index / apart;
    const branch = `release/${major}.x`;
    yield `reset refs/heads/${branch}\nfrom refs/heads/main\n\n`;
    for (let pick = 0; pick < PICKS_A_LINE; pick++) {
      yield commit(branch, index + pick, messageOf(Math.min(end, index + 1 + pick * 7)));
      if (pick % 15 === 0)
        yield `reset refs/tags/llvmorg-${major}.1.${pick / 15}\nfrom refs/heads/${branch}\n\n`;
    }
  }
}

/** Adds commits to main. From a start of 0 it also forks release branches, with backports and tags. */
export async function writeCommits(clone: string, start: number, end: number): Promise<void> {
  const git = spawn("git", ["-C", clone, "fast-import", "--quiet"], {
    stdio: ["pipe", "inherit", "inherit"],
  });
  const [[status]] = await Promise.all([
    once(git, "close"),
    pipeline(Readable.from(fastImportStream(start, end)), git.stdin),
  ]);
  if (status !== 0) throw new Error("git fast-import failed");
}
