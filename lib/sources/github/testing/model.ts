/** An issue or pull request elsewhere, as a timeline refers to it. */
export type Mention = {
  repo: string;
  number: number;
  title?: string;
  body?: string;
  pull?: { state: "OPEN" | "CLOSED" | "MERGED"; base: string; mergeCommit?: string };
};
export type CommitRef = { repo: string; hash: string; message?: string };

/** A null `by` is a deleted user. */
export type Entry = { by?: string | null } & (
  | { type: "comment"; body: string }
  | { type: "closed"; commit?: CommitRef; pull?: Mention }
  | { type: "reopened" }
  | { type: "labeled" }
  | { type: "marked" | "unmarked"; canonical: Mention; duplicate: Mention }
  | { type: "mentioned"; source: Mention; willClose?: boolean }
  | { type: "referenced"; commit: CommitRef }
);

export type Issue = Mention & {
  title: string;
  by: string | null;
  state: "open" | "closed";
  reason?: "completed" | "not_planned" | "duplicate";
  labels: string[];
  milestone?: string;
  updatedAt: string;
  timeline: Entry[];
  duplicateOf?: Mention;
  closedBy?: Mention[];
};

export const REPO = "acme/compiler";
export const CREATED_AT = "2024-01-01T00:00:00Z";

/** What the fake GitHub holds. Its clock moves only when a test says so. */
export class Model {
  now = Date.parse("2024-06-01T00:00:00Z");
  issues: Issue[] = [];
  privateRepos = new Set<string>();
  /** By former name or key. */
  renamed = new Map<string, string>();
  moved = new Map<string, Issue>();
  deleted = new Set<string>();
  gists = new Map<string, Record<string, string>>();
  private lastNumber = 0;

  tick(minutes = 10) {
    this.now += minutes * 60_000;
    return new Date(this.now).toISOString().replace(".000", "");
  }

  add(fields: Partial<Issue> = {}) {
    const number = ++this.lastNumber;
    const defaults = {
      repo: REPO,
      number,
      title: `Issue ${number}`,
      by: "reporter",
      labels: [],
      timeline: [],
    };
    const issue: Issue = {
      ...defaults,
      body: "It crashes.",
      state: "open",
      updatedAt: this.tick(),
      ...fields,
    };
    this.issues.push(issue);
    this.tick();
    return issue;
  }

  addMany(count: number, fields: Partial<Issue> = {}) {
    return Array.from({ length: count }, () => this.add(fields));
  }

  edit(issue: Issue, fields: Partial<Issue>) {
    Object.assign(issue, fields, { updatedAt: this.tick() });
    this.tick();
  }

  delete(issue: Issue) {
    this.issues = this.issues.filter((other) => other !== issue);
    this.deleted.add(`${issue.repo}#${issue.number}`);
  }

  transfer(issue: Issue, repo: string, number: number) {
    this.moved.set(`${issue.repo}#${issue.number}`, issue);
    this.edit(issue, { repo, number });
  }

  /** A repository's present name, or nothing if this caller may not see it. */
  find(asked: string, hasToken: boolean) {
    const name = this.renamed.get(asked) ?? asked;
    const exists = name === REPO || this.issues.some(({ repo }) => repo === name);
    return exists && (hasToken || !this.privateRepos.has(name)) ? name : undefined;
  }

  /** One page, in descending order. A cursor is a place in that order, as GitHub's are. */
  list(
    repo: string,
    query: {
      byUpdate: boolean;
      since?: string | null;
      labels?: string[] | null;
      first: number;
      after?: string | null;
      withPulls?: boolean;
    },
  ) {
    const placeOf = (issue: Issue) =>
      (query.byUpdate ? issue.updatedAt : "") + String(issue.number).padStart(9, "0");
    const all = this.issues
      .filter((issue) => issue.repo === repo && (query.withPulls || !issue.pull))
      .filter((issue) => !query.since || Date.parse(issue.updatedAt) >= Date.parse(query.since))
      .filter((issue) => !query.labels || query.labels.some((label) => issue.labels.includes(label)))
      .sort((a, b) => (placeOf(a) < placeOf(b) ? 1 : -1));
    const rest = all.filter((issue) => !query.after || placeOf(issue) < query.after);
    const issues = rest.slice(0, query.first);
    const last = issues.at(-1);
    return { total: all.length, issues, next: last && rest.length > issues.length ? placeOf(last) : null };
  }
}

export const webUrl = ({ repo, number, pull }: Mention) =>
  `https://github.com/${repo}/${pull ? "pull" : "issues"}/${number}`;
export const loginOf = ({ by = "triager" }: { by?: string | null }) => by;
