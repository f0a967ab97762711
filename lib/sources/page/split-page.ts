import { toIsoDate } from "../dates";

/** A post or a timeline entry: the lines that open it, and the text up to the next one. */
export type Section = {
  kind: "post" | "event";
  actor: string | null;
  at: string | null;
  head: string;
  text: string;
};

export type Page = { header: string; sections: Section[]; sidebar: string };

const LOGIN = String.raw`[\w-]{1,39}(?:\[bot\])?`;
const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}";
const DAY = String.raw`(?:${MONTH} \d\d?, \d{4}|\d\d? ${MONTH} \d{4})`;
const WHEN = String.raw`(?:(?:on )?(?:${DAY}|${MONTH} \d\d?)|(?:\d+|an?) \w{3,7} ago|last \w{4,5}|yesterday|now)`;
const BADGE =
  "(?:Copy link|Contributor|Member|Collaborator|Owner|Author|Sponsor|Bot|More actions|Issue body actions)";
const BADGES = String.raw`(?:\n{0,3}(?:${BADGE} ?){1,4}\n){0,5}`;
const EDITED = String.raw`(?:\n{0,2}(?:edited(?: by ${LOGIN})?|Last edited by ${LOGIN}|Edits|Loading)\n){0,3}`;
const AVATAR = String.raw`(?:@${LOGIN}\n{1,3})?`;
const VERB =
  "(?:added|removed|pushed|closed|reopened|mentioned|referenced|marked|unmarked|linked|self-assigned|assigned|unassigned|" +
  "changed|modified|moved|locked|unlocked|transferred|pinned|unpinned|converted|deleted)";

/** What opens a section. The first that matches at a line wins. */
const OPENERS: [Section["kind"], string][] = [
  // "@ann / Copy link / Member / ann commented Feb 2, 2022 • / edited"; since 2025 the name and date follow again
  [
    "post",
    String.raw`${AVATAR}${BADGES}\n{0,3}(?<actor>${LOGIN})(?: bot)? commented ${WHEN}.{0,80}\n${EDITED}` +
      String.raw`(?:\n{0,2}${AVATAR}\k<actor>\s{1,3}(?:bot\s{1,3})?${WHEN}.{0,80}\n)?${EDITED}${BADGES}`,
  ],
  // A comment whose own line the copy lost
  ["post", String.raw`@(?<actor>${LOGIN})\nCopy link\n${BADGES}`],
  // Since 2025: "Description / @ann / ann / opened on Jan 5, 2025 / Contributor"
  [
    "post",
    String.raw`Description\n{1,3}${AVATAR}(?<actor>${LOGIN})\s{1,3}opened ${WHEN}.{0,80}\n${EDITED}${BADGES}`,
  ],
  // "@ann ann closed this as completed in #2 Feb 2, 2022"
  ["event", String.raw`@(?<actor>${LOGIN}) \k<actor> (?:bot )?${VERB}\b.{0,1000}\n`],
  ["event", String.raw`(?<actor>${LOGIN}) (?:bot )?${VERB} (?:an? |this |\d+ commits ).{0,300}${WHEN}\n`],
  [
    "event",
    String.raw`This was referenced ${WHEN}\n|\d+ (?:hidden|remaining) items?\n|This comment was marked as [\w -]{1,20}\.\n`,
  ],
];
/** Since 2025, where the name has a line of its own: "Activity / ann / closed this as completed on Jan 7" */
const ACTIVITY_OPENERS: typeof OPENERS = [
  ["event", String.raw`Activity\n`],
  [
    "event",
    String.raw`(?<actor>${LOGIN})\n{1,2}${VERB}(?: ?\n| (?:this|an? |\d+ commits|their|the title).{0,300}\n)`,
  ],
];

const ACTIVITY_LAYOUT = new RegExp(String.raw`^Description\n{1,3}${AVATAR}${LOGIN}\s{1,3}opened `, "m");
const SIDEBAR =
  /^(?:Sign up for free\s{0,3}to join this conversation|(?:@?[\w-]{1,39}\n{1,2})?Add a comment$|Metadata\n{1,2}(?:Metadata|Assignees)$)/m;
const REACTIONS =
  /(?:\n{1,3}(?:(?:👍|👎|😄|🎉|😕|❤️|🚀|👀)(?:\s?\d.{0,200})?|All reactions|Sorry, something went wrong\.|The text was updated successfully, but these errors were encountered:))+$/u;
const REACTIONS_LENGTH = 600;

export function splitPage(copied: string): Page {
  const page = `${copied
    .replaceAll("\u00a0", " ")
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")}\n`;
  const openers = [...OPENERS, ...(ACTIVITY_LAYOUT.test(page) ? ACTIVITY_OPENERS : [])].map(
    ([kind, source]) => ({ kind, pattern: new RegExp(source, "y") }),
  );
  const end = sidebarStart(page);
  const starts: { kind: Section["kind"]; match: RegExpExecArray }[] = [];
  for (let at = 0; at < end;) {
    const start = openers.flatMap(({ kind, pattern }) => {
      pattern.lastIndex = at;
      const match = pattern.exec(page);
      return match && (kind === "post" || starts.length > 0) ? [{ kind, match }] : [];
    })[0];
    if (start) starts.push(start);
    at = start ? at + start.match[0].length : page.indexOf("\n", at) + 1;
  }

  const sections = starts.map(({ kind, match }, index): Section => {
    const [head] = match;
    const text = page.slice(match.index + head.length, starts[index + 1]?.match.index ?? end);
    return { kind, actor: match.groups?.actor ?? null, at: dayIn(head), head, text: trimSection(text) };
  });
  return { header: page.slice(0, starts[0]?.match.index ?? end), sections, sidebar: page.slice(end) };
}

/** A relative date, or one with no year, is unknown: nothing says when the page was copied. */
export function dayIn(text: string): string | null {
  return toIsoDate(new RegExp(DAY).exec(text)?.[0]);
}

function sidebarStart(page: string): number {
  const marked = page.search(SIDEBAR);
  if (marked >= 0) return marked;
  const last = page.lastIndexOf("\nAssignees\n") + 1;
  const rest = page.slice(last);
  return last > 0 && /^Projects$/m.test(rest) && !/ commented |^Description$/m.test(rest)
    ? last
    : page.length;
}

function trimSection(text: string): string {
  const trimmed = text.replace(/^\n+/, "").trimEnd();
  return trimmed.slice(0, -REACTIONS_LENGTH) + trimmed.slice(-REACTIONS_LENGTH).replace(REACTIONS, "");
}
