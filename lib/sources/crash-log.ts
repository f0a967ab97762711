import { type Crash, readCrashes } from "@/lib/crash";
import type { Thread } from "@/lib/model/thread";
import { contentHash } from "./content-hash";
import { newThread } from "./new-thread";

// "# Crash in X", as the first line of a Markdown file
const HEADING = /^#{1,2} (\S.*)/;
const TITLE_LENGTH = 160;

/** A log or a note with a crash in it, as a report of its own. The file's name plays no part, so a copy is the same report. */
export function threadFromLog(text: string): Thread | null {
  const [crash] = readCrashes(text);
  if (!crash) return null;
  const body = text.trim();
  const title = HEADING.exec(body)?.[1] ?? describe(crash);
  return newThread({
    key: `local:${contentHash(body)}`,
    origin: "page",
    title: title.length > TITLE_LENGTH ? `${title.slice(0, TITLE_LENGTH)}…` : title,
    posts: [{ author: null, createdAt: null, url: null, body }],
  });
}

function describe({ tool, message, signal, pass }: Crash): string {
  const cause = message?.split("\n", 1)[0] ?? [signal ?? "crash", pass].filter(Boolean).join(" in ");
  return tool ? `${tool}: ${cause}` : cause;
}
