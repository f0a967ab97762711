/** A line as its project recorded it: its name, the day that it left main, and the day of each release. */
export type RecordedLine = { name: string; branchedOn: string; releasedOn: string[] };

/** When a project branches and releases. Days are YYYY-MM-DD. */
export type CalendarRule = {
  /** Oldest first and with no gaps. The lines after these are worked out by `branchDay`. */
  lines: RecordedLine[];
  /** The newest line that is known to get no more releases. Later ones are continued by `releaseDays`. */
  lastClosed: string;
  /** The usual day on which a line leaves main, from the last number of its name. */
  branchDay(number: number): string;
  /** By how many days a branch has been known to miss its usual day. */
  slipDays: number;
  /** The usual days from a branch to each of its releases. */
  releaseDays: number[];
  /** The version of a line's first release (0), its second (1), and so on. */
  version(line: string, index: number): string;
  branch(line: string): string;
  /** A nightly's or a snapshot's name or banner. Captures the year, month and day. */
  datedBuild: RegExp;
};

/** A way of naming a commit, a review or a bug. The pattern's first capture that fits, after `prefix`, is its name. */
export type RefSpelling = {
  pattern: string;
  names: "commit" | "review" | "bug";
  prefix?: string;
  /** For a name that is no hash: the page that shows it. */
  page?: { of: RegExp; url(name: string): string };
};

export type Bugzilla = {
  host: string;
  /** A bug's address, less its number. */
  url: string;
  formerHosts?: string[];
  /** Set once the repository's issues took over. Higher numbers and later `#123` are issues. */
  closed?: { on: string; lastNumber: number; archiveRepo: string };
  /** What the versions in a field do, by the field's name. */
  releaseFields?: Record<string, "works" | "crashes">;
  /** Opens the comment that a push adds to each bug that the commit names. Captures the branch and the hash. */
  commitNotice?: RegExp;
  /** How a commit's message names the bugs that it bears on, which it may or may not fix. */
  commitTag?: RegExp;
};

export type BackportWords = {
  /** Labels, by what they say of the backport. */
  labels: { requested: string[]; failed?: string; landed?: string };
  /** Set where only the newest release branch takes backports, so that a backport's date names its line. */
  isForNewestLine?: true;
  /** The project's other repositories, in which backports are prepared. */
  stagingRepos?: RegExp;
  /** A bot's line that says that a request failed. */
  failureNotice?: RegExp;
  /** Marks a comment whose commands the bot does not obey. */
  notACommand?: string;
};

/** What a name such as "nightly" stands for on a given day. */
export type Channel = "main" | "newest-branch" | "newest-release";

/** A source that `source add NAME` adds. */
export type PresetSource =
  | { kind: "github"; firstLabels: string[] }
  | { kind: "public-inbox"; url: string; since: string }
  | { kind: "git" };

/** How a compiler's project releases, and how it says fixed, regression and backport. */
export type Project = {
  /** As in `source add NAME`. */
  name: string;
  sources: PresetSource[];
  calendar: CalendarRule;
  /** Set on the project that others build on. */
  isUpstream?: true;
  bugzilla?: Bugzilla;
  refs?: RefSpelling[];
  channels?: Record<string, Channel>;
  /** `since` and `works` are versions or channels, with `$1` for the label's capture. */
  regressionLabels?: { label: RegExp; since?: string; works?: string }[];
  /** The label to suggest for a regression that began on this release line, or on an unknown one. */
  labelRegression?: (line: string | null) => string;
  /** The labels that name a target: how they all begin, and the one for an architecture. */
  targetLabels?: { prefix: string; of(architecture: string): string };
  /** Captures the lines that a title calls affected. */
  regressionTitle?: RegExp;
  /** A bisecting tool's report. It holds `isForFix` where the search was for the fix, in the same words. */
  bisection?: { build: RegExp; commit: RegExp; isForFix: RegExp };
  backports?: BackportWords;
  /** Finds a pass or an option that no default pipeline has, in a command, a title, a label or a pass's name. */
  optIn?: RegExp;
  /** The title of a pull request that only merges others. */
  rollup?: RegExp;
};
