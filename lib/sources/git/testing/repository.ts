import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { onTestFinished } from "vitest";

export function scratchFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "crashdex-git-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A real repository that by default lasts as long as the test. Each git command happens a minute after the last. */
export function createRepository(folder = scratchFolder()) {
  let minutes = 0;
  const git = (...args: string[]) => {
    const date = new Date(Date.UTC(2025, 0, 1, 0, minutes++)).toISOString();
    const person = { NAME: "Developer", EMAIL: "developer@example.org", DATE: date };
    const people = Object.entries(person).flatMap(([name, value]) => [
      [`GIT_AUTHOR_${name}`, value],
      [`GIT_COMMITTER_${name}`, value],
    ]);
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1", ...Object.fromEntries(people) };
    return execFileSync("git", args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" }).trim();
  };
  const head = (...args: string[]) => {
    git(...args);
    // The reflog's last line has the old hash and then the new, and reading it starts no process.
    return readFileSync(path.join(folder, ".git/logs/HEAD"), "utf8")
      .trimEnd()
      .split("\n")
      .at(-1)!
      .slice(41, 81);
  };
  git("init", "--initial-branch=main");
  return {
    folder,
    git,
    commit(...paragraphs: string[]) {
      writeFileSync(path.join(folder, `file-${minutes}`), `${minutes}\n`);
      git("add", ".");
      return head("commit", ...paragraphs.flatMap((text) => ["-m", text]));
    },
    revert: (hash: string) => head("revert", "--no-edit", hash),
    pick: (hash: string) => head("cherry-pick", "-x", hash),
    merge: (branch: string, message: string) => head("merge", "--no-ff", "-m", message, branch),
    /** Does `work` on a branch, which starts at `from` if that is given, and returns to main. */
    on<T>(branch: string, from: string | null, work: () => T) {
      git("switch", ...(from ? ["-c", branch, from] : [branch]));
      const result = work();
      git("switch", "main");
      return result;
    },
  };
}
