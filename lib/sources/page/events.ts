import { issueKey } from "@/lib/model/keys";
import type { PullRequest, ThreadEvent } from "@/lib/model/thread";
import { dayIn, type Section } from "./split-page";

const REF = String.raw`(?:[\w-]{1,39}/[\w.-]{1,100})?#\d+`;
const HASH_LINE = /^[\da-f]{7,40}$/;
/** What GitHub shows between a commit's subject and its hash. */
const COMMIT_CHROME = /^(?:@\S+(?: @\S+)*|Verified|Unverified|Partially verified|Loading.*|…|\.\.\.|)$/;
// "Fix the crash #13 \n Merged"
const MENTION = new RegExp(String.raw`^(.{1,400}?) ?(${REF})$(?:\n{1,2}(Open|Closed|Merged|Draft)$)?`, "gm");
const PULL_REQUEST_COMMAND = new RegExp(String.raw`^/pull-request (${REF})`);

const PULL_REQUEST_STATES: Record<string, PullRequest["state"]> = {
  Open: "open",
  Draft: "open",
  Closed: "closed",
  Merged: "merged",
};

type Context = { repo: string; section: Section; next: Section | undefined };
type Stamp = Pick<ThreadEvent, "at" | "actor">;
type Rule = [
  pattern: string,
  read: (found: string | undefined, stamp: Stamp, context: Context) => ThreadEvent[],
];

/** Each pattern is tried on the entry's words after the actor's name. */
const RULES: Rule[] = [
  [
    String.raw`^(?:closed|marked) this (?:issue )?as (?:a )?duplicate of .{0,400}?(${REF})`,
    (ref = "", stamp, { repo, section }) => [
      { ...stamp, type: "marked-duplicate", target: keyOf(ref, repo) },
      ...(/\bclosed this/.test(section.head) ? [{ ...stamp, type: "closed" as const }] : []),
    ],
  ],
  [
    String.raw`^marked this as not a duplicate of .{0,400}?(${REF})`,
    (ref = "", stamp, { repo }) => [{ ...stamp, type: "unmarked-duplicate", target: keyOf(ref, repo) }],
  ],
  [
    String.raw`^marked .{0,400}?(${REF}) ?as a duplicate of this`,
    (ref = "", stamp, { repo }) => [{ ...stamp, type: "duplicated-by", target: keyOf(ref, repo) }],
  ],
  [
    String.raw`^closed this(?: as (?:completed|not planned))?(?: ?in (${REF}|(?:\S+@)?[\da-f]{7,40}))?`,
    (closer, stamp, { repo }) => [{ ...stamp, type: "closed", ...(closer && closedBy(closer, repo)) }],
  ],
  ["^reopened this", (_, stamp) => [{ ...stamp, type: "reopened" }]],
  // The layout since 2025 says "references", and hides whether the commit is in a fork: it gives no event.
  [
    String.raw`^(?:added|pushed) (?:a commit|\d+ commits) (?:to (\S+) )?that referenced this`,
    (fork, stamp, { repo, section }) => commitMention(section.text, fork ?? repo, stamp),
  ],
  ["^(linked) a pull request", mentions],
  ["^(?:mentioned this|This was referenced)", mentions],
];

export function readEvents(sections: Section[], repo: string): ThreadEvent[] {
  return sections.flatMap((section, index) => {
    if (section.kind !== "event") return [];
    const { actor, head, text } = section;
    const words = `${head} ${text.slice(0, 500)}`.replace(/\s+/g, " ");
    const said = actor ? words.replace(/^(?:@\S+ )?\S+ (?:bot )?/, "") : words;
    const stamp = { at: section.at ?? dayIn(said), actor };
    for (const [pattern, read] of RULES) {
      const match = new RegExp(pattern).exec(said);
      if (match) return read(match[1], stamp, { repo, section, next: sections[index + 1] });
    }
    return [];
  });
}

export function keyOf(ref: string, repo: string): string {
  const [owner, number = ""] = ref.split("#");
  return issueKey(owner || repo, number);
}

export function mergedPullRequest(ref: string, repo: string): PullRequest {
  return { key: keyOf(ref, repo), title: null, state: "merged" };
}

function closedBy(
  closer: string,
  repo: string,
): { pullRequest: PullRequest } | { commit: { repo: string; hash: string } } {
  if (closer.includes("#")) return { pullRequest: mergedPullRequest(closer, repo) };
  const [hash = "", other] = closer.split("@").reverse();
  return { commit: { repo: other ?? repo, hash } };
}

function commitMention(text: string, repo: string, stamp: Stamp): ThreadEvent[] {
  const lines = text.split("\n");
  const at = lines.findIndex((line) => HASH_LINE.test(line));
  const hash = lines[at];
  if (!hash) return [];
  const subject = lines.slice(0, at).find((line) => !COMMIT_CHROME.test(line)) ?? "";
  const body = lines
    .slice(at + 1)
    .join("\n")
    .trim();
  // A long subject is cut with an ellipsis, and goes on in the body after another.
  const message = `${subject}\n\n${body}`.replace(/…\n\n…/, "").trim();
  return [{ ...stamp, type: "commit-mention", repo, hash, message: message || null }];
}

function mentions(linked: string | undefined, stamp: Stamp, { repo, section, next }: Context): ThreadEvent[] {
  // Some copies keep only the state. A bot that opens a pull request names it in its next comment.
  const announced = next?.actor === section.actor ? PULL_REQUEST_COMMAND.exec(next.text)?.[1] : undefined;
  const rows =
    announced && /^\w+$/.test(section.text)
      ? [[null, announced, section.text]]
      : [...section.text.matchAll(MENTION)].map((match) => match.slice(1));

  return rows.map(([title = null, ref, shown]): ThreadEvent => {
    const key = keyOf(ref ?? "", repo);
    const state = PULL_REQUEST_STATES[shown ?? ""] ?? null;
    return linked || title === null || shown === "Merged" || shown === "Draft"
      ? {
          ...stamp,
          type: "pull-request-mention",
          pullRequest: { key, title, state },
          closes: Boolean(linked),
        }
      : { ...stamp, type: "issue-mention", source: key, title };
  });
}
