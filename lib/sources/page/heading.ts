import type { Page } from "./split-page";

export type Heading = { title: string; number: string; status: string };

// "Crash in X #12", or the number on the next line; then, within a few lines, "Open" or "Closed as duplicate of #3"
const HEADING =
  /^(?<title>\S.{0,400}?)[ \n]?#(?<number>\d+)\n(?:.{0,40}\n){0,6}?(?<status>(?:Open|Closed)\b.*(?:\n{1,2}(?:[\w./-]{0,140}#\d+\n))?)/m;

const NAME = String.raw`[\w.-]{1,100}`;
const OWNER = String.raw`[\w-]{1,39}`;

export function readHeading({ header }: Page): Heading | null {
  const { title, number, status } = HEADING.exec(header)?.groups ?? {};
  return title && number && status ? { title: title.trim(), number, status } : null;
}

/** The repository that the page names as its own. Links in the posts may lead anywhere, so they do not count. */
export function findRepo({ header, sections, sidebar }: Page, { number }: Heading): string | null {
  const commits = sections.filter(({ kind, head }) => kind === "event" && /\bcommits?\b/.test(head));
  const messages = commits.map(({ text }) => text).join("\n");
  const forkName = new RegExp(String.raw`commits? to ${OWNER}/(${NAME}) that`).exec(
    commits.map(({ head }) => head).join(""),
  )?.[1];
  const clues: [string, string][] = [
    // The address, or the window's title: "Crash · Issue #12 · owner/name"
    [header, String.raw`(?:github\.com/(?=\S+/issues/${number}\b)|Issue #${number} · )(${OWNER})/(${NAME})`],
    // The breadcrumb: "owner / name", or one word a line
    [header, String.raw`^(${OWNER})\s{0,2}/\s{0,2}(${NAME})(?: Public.*)?$`],
    [header, String.raw`^(${OWNER})\n{1,2}(${NAME})\n{1,2}(?:Repository navigation|Type / to search)`],
    // A commit elsewhere spells this issue out: "Fixes owner/name#12"
    [messages, String.raw`(?<![\w/-])(${OWNER})/(${NAME})(?:#|/issues/)${number}\b`],
    // In a fork it is "owner#12", and forks share the name.
    [messages, String.raw`(?<![\w/-])(${OWNER})#${number}\b`],
    // "Fixed by #13" means a pull request of this repository, and the sidebar says whose that is.
    [
      /ixed by #\d/.test(header) ? sidebar : "",
      String.raw`may close this issue\.\s+.{1,400}\s(${OWNER})/(${NAME})$`,
    ],
  ];
  for (const [text, source] of clues) {
    const [, owner, name = forkName] = new RegExp(source, "m").exec(text) ?? [];
    if (owner && name) return `${owner}/${name}`;
  }
  return null;
}
