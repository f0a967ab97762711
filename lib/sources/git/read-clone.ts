import type { Commit } from "@/lib/model/commit";
import { CrashdexError } from "@/lib/model/errors";
import { toIsoDate } from "../dates";
import { gitLines, runGit } from "./run-git";

export type CloneRef = { isTag: boolean; name: string; hash: string; date: string | null };

type CloneRefs = { repo: string | null; mainBranch: string; refs: CloneRef[] };

export const USUAL_MAIN_BRANCHES = ["main", "master", "trunk", "develop"];
// git@github.com:llvm/llvm-project.git, or https://github.com/llvm/llvm-project
const REMOTE_REPO = /^(?:(?:https?|ssh|git):\/\/[^/]+\/|[\w.-]+@[\w.-]+:)([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/;
const REF_FORMAT = ["refname", "symref", "objecttype", "objectname", "*objecttype", "*objectname"]
  .map((field) => `%(${field})`)
  .join(" ");

/** Git allows longer names than a database index does. */
const LONGEST_REF_NAME = 500;

/** Git takes any number for a time, so this is null for one that cannot be stored. */
const dateOf = (seconds: string | undefined): string | null =>
  toIsoDate(new Date(Number(seconds) * 1000).toJSON());

const optional = (output: Promise<string>): Promise<string> =>
  output.then((text) => text.trim()).catch(() => "");

/** The clone's branches and tags. The project's own remote's branches go by their plain names, without `origin/`. */
export async function readCloneRefs(folder: string): Promise<CloneRefs> {
  const [isShallow, isBare] = await gitLines(folder, [
    "rev-parse",
    "--is-shallow-repository",
    "--is-bare-repository",
  ]);
  if (isShallow === "true") {
    const advice = "Run `git fetch --unshallow` in it, or import the saved output of `git log`.";
    throw new CrashdexError(
      "invalid-input",
      `A shallow clone cannot tell which release has a commit. ${advice}`,
    );
  }
  const remote = (await gitLines(folder, ["remote"])).includes("upstream") ? "upstream" : "origin";
  const remotePrefix = `refs/remotes/${remote}/`;
  const shorten = (name: string): string =>
    name.startsWith(remotePrefix) ? name.slice(remotePrefix.length) : name.replace(/^refs\/\w+\//, "");

  const refs = new Map<string, CloneRef>();
  let remoteHead = "";
  const format = `--format=${REF_FORMAT} %(creatordate:unix)`;
  // Sorted by name, so a remote's branch replaces the local one, which may have unpublished commits.
  for (const line of await gitLines(folder, [
    "for-each-ref",
    format,
    "refs/heads",
    "refs/remotes",
    "refs/tags",
  ])) {
    const [full = "", symref, type, object, peeledType, peeled, seconds] = line.split(" ");
    if (symref && full === `${remotePrefix}HEAD`) remoteHead = shorten(symref);
    const hash = type === "commit" ? object : peeledType === "commit" ? peeled : null;
    if (symref || !hash || full.length > LONGEST_REF_NAME) continue;
    const isTag = full.startsWith("refs/tags/");
    refs.set(`${isTag} ${shorten(full)}`, { isTag, name: shorten(full), hash, date: dateOf(seconds) });
  }

  const head = shorten(await optional(runGit(folder, ["symbolic-ref", "--quiet", "HEAD"])));
  // A bare clone's HEAD is whatever its origin had checked out, so the usual names come first there too.
  const usualHead = isBare === "true" && USUAL_MAIN_BRANCHES.includes(head) ? [head] : [];
  const mainBranch = [...usualHead, ...USUAL_MAIN_BRANCHES, remoteHead, head].find((name) =>
    refs.has(`false ${name}`),
  );
  if (!mainBranch) throw new CrashdexError("invalid-input", "This clone has no main branch to read.");
  const url = await optional(runGit(folder, ["config", "--get", `remote.${remote}.url`]));
  return { repo: REMOTE_REPO.exec(url)?.[1] ?? null, mainBranch, refs: [...refs.values()] };
}

/** The hashes that `tips` reach and `known` do not, parents first. */
export async function listNewCommits(
  folder: string,
  tips: string[],
  known: string[],
  signal?: AbortSignal,
): Promise<string[]> {
  const input = [...tips, ...known.map((hash) => `^${hash}`), ""].join("\n");
  const args = [
    "rev-list",
    "--topo-order",
    "--reverse",
    "--ignore-missing",
    "--missing=allow-any",
    "--stdin",
  ];
  return gitLines(folder, args, { input, signal });
}

export async function readCommits(folder: string, repo: string, hashes: string[]): Promise<Commit[]> {
  const plain = ["--no-mailmap", "--no-notes", "--no-show-signature", "--no-patch", "--encoding=UTF-8"];
  const args = ["log", ...plain, "--no-walk=unsorted", "--stdin", "-z", "--format=%H%n%P%n%an%n%ct%n%B"];
  const output = await runGit(folder, args, { input: `${hashes.join("\n")}\n` });
  return output
    .split("\0")
    .filter(Boolean)
    .map((record) => {
      const [hash = "", parents, author, seconds, ...message] = record.split("\n");
      return {
        repo,
        hash,
        parents: parents ? parents.split(" ") : [],
        author: author || null,
        date: dateOf(seconds),
        message: message.join("\n").trim(),
      };
    });
}
