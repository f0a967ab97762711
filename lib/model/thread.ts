/** The kinds of copy that a report may have, the most trusted first. */
export const ORIGINS = ["api", "json", "page", "mail"] as const;
export type Origin = (typeof ORIGINS)[number];

/** A text file that came with a post, or was fetched from `url`, a link in it. */
export type Attachment = { name: string; text: string; url?: string; command?: string };

/** Dates are ISO 8601 in UTC, and null where the source does not say. */
export type Post = {
  author: string | null;
  createdAt: string | null;
  url: string | null;
  body: string;
  attachments?: Attachment[];
  /** The versions that it put into a tracker's field, such as "Known to fail", and took out of it. */
  versionFields?: { name: string; added: string[]; removed: string[] }[];
};

export type PullRequest = {
  key: string;
  title: string | null;
  state: "open" | "closed" | "merged" | null;
  mergeCommit?: string;
  baseBranch?: string;
};

/** What the tracker itself recorded, as opposed to what people wrote. Targets are report keys. */
export type ThreadEvent = { at: string | null; actor: string | null } & (
  | { type: "closed"; commit?: { repo: string; hash: string }; pullRequest?: PullRequest }
  | { type: "reopened" }
  | { type: "marked-duplicate" | "unmarked-duplicate" | "duplicated-by"; target: string }
  | { type: "issue-mention"; source: string; title: string | null }
  | { type: "pull-request-mention"; pullRequest: PullRequest; closes: boolean }
  | { type: "commit-mention"; repo: string; hash: string; message: string | null }
);

/** What a copy may leave out. `body` and `author` are the opening post's. */
export const THREAD_FIELDS = [
  "title",
  "url",
  "body",
  "author",
  "state",
  "stateReason",
  "labels",
  "milestone",
  "createdAt",
  "closedAt",
  "comments",
  "events",
] as const;
export type ThreadField = (typeof THREAD_FIELDS)[number];

/**
 * One copy of a report, as one source gave it. This is the stored form: add optional fields only.
 * Null means that the source does not say, so another copy may.
 */
export type Thread = {
  key: string;
  /** Other keys of the same report: a former address, a mail's own id, a Bugzilla number. */
  aliases: string[];
  origin: Origin;
  /** Mail arrives one message at a time. Each is a part with one post, and ingest joins the parts. */
  part?: { id: string; isReply: boolean };
  title: string | null;
  url: string | null;
  state: "open" | "closed" | null;
  stateReason: "completed" | "not-planned" | "duplicate" | null;
  /** It is open again after a closing, which a copy with no events can tell too. */
  isReopened?: boolean;
  labels: string[] | null;
  milestone: string | null;
  createdAt: string | null;
  /** When this copy last changed: it decides which of two copies is the newer. */
  updatedAt: string | null;
  closedAt: string | null;
  /** The opening post, then the comments in order. */
  posts: Post[];
  /** This copy leaves the comments out, which is not to say that there are none. */
  lacksComments?: boolean;
  /** The source stops at this many comments, so there may be later ones. */
  mayHaveMoreComments?: boolean;
  events: ThreadEvent[];
  /** The other fields that this copy leaves out. They were not edited out, so an earlier value is kept. */
  lacks?: Exclude<ThreadField, "comments">[];
  /** For each field that was kept from an older copy, that copy's `updatedAt`. */
  fieldDates?: Partial<Record<ThreadField, string | null>>;
  /** Read with `--allow-private`, from GitHub Enterprise, or from a list on a private network. It is never published. */
  mayBePrivate?: boolean;
  /** Read from a place that anyone can read. Only such a copy goes into a public backup unasked. */
  isPublic?: boolean;
  isExample?: boolean;
};

export function lacks(thread: Thread, field: ThreadField): boolean {
  return Boolean(field === "comments" ? thread.lacksComments : thread.lacks?.includes(field));
}
