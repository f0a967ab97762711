import { BACK_END_LABELS } from "../back-ends";
import { addDays, line } from "./days";
import type { Project } from "./types";

const TUESDAY = 2;

/** The second Tuesday of January for an even line, and of July for an odd one: 24 is January 2027's. */
function branchDay(major: number): string {
  const eighth = `${2015 + Math.floor(major / 2)}-${major % 2 === 0 ? "01" : "07"}-08`;
  return addDays(eighth, (TUESDAY + 7 - new Date(eighth).getUTCDay()) % 7);
}

/** Passes that `opt -O3` does not run, as flags, classes and titles spell them, and options that turn on unfinished work. */
const OPT_IN = [
  "new-?gvn|gvn-?(?:sink|hoist)|attributor|irce|guard-?widening|dfa-?jump-?threading",
  "loop-?(?:interchange|fus(?:e|ion)|flatten|reroll|predication|bound-?split|versioning-?licm|unroll-?and-?jam)",
  "ir-?outliner|ir-?normalizer|hot-?cold-?split(?:ting)?|partial-?inliner|sandbox-?vec(?:torizer)?|polly",
  String.raw`-fexperimental-[\w-]{1,60}|-fclangir|-enable-vplan-native-path|-slp-revec`,
];

export const LLVM_PROJECT: Project = {
  name: "llvm",
  isUpstream: true,
  sources: [
    { kind: "github", firstLabels: ["crash", "crash-on-valid", "crash-on-invalid", "llvm:crash"] },
    { kind: "git" },
  ],
  bugzilla: {
    host: "bugs.llvm.org",
    url: "https://bugs.llvm.org/show_bug.cgi?id=",
    formerHosts: ["llvm.org", "www.llvm.org"],
    closed: { on: "2021-11-20", lastNumber: 52_601, archiveRepo: "llvm/llvm-bugzilla-archive" },
  },
  refs: [
    // https://reviews.llvm.org/rG0a1b2c3d
    { names: "commit", pattern: String.raw`(?:https?:\/\/reviews\.llvm\.org\/)?rG([0-9a-f]{7,40})\b` },
    // https://reviews.llvm.org/D12345, or D12345
    {
      names: "review",
      prefix: "D",
      pattern: String.raw`(?:(?:https?:\/\/)?reviews\.llvm\.org\/D(\d{1,6})|D([1-9]\d{3,5}))\b`,
      page: { of: /^D\d+$/, url: (name) => `https://reviews.llvm.org/${name}` },
    },
    // https://reviews.llvm.org/rL123456, or r123456
    {
      names: "commit",
      prefix: "r",
      pattern: String.raw`(?:https?:\/\/reviews\.llvm\.org\/)?r[LC]?([1-9]\d{4,5})\b`,
      page: { of: /^r\d+$/, url: (name) => `https://reviews.llvm.org/rL${name.slice(1)}` },
    },
    // https://llvm.org/PR123, or https://llvm.org/bz123
    { names: "bug", pattern: String.raw`(?:https?:\/\/)?(?:bugs\.)?llvm\.org\/(?:PR|pr|bz)(\d{1,9})\b` },
  ],
  regressionLabels: [{ label: /^regression:(\d+)$/, since: "$1" }],
  labelRegression: (line) => (line ? `regression:${line}` : "regression"),
  targetLabels: BACK_END_LABELS,
  optIn: new RegExp(String.raw`(?<![\w/])(?:${OPT_IN.join("|")})(?=(?:Pass)?\b)`, "i"),
  backports: {
    labels: {
      requested: ["release:backport"],
      failed: "release:cherry-pick-failed",
      landed: "release:merged",
    },
    isForNewestLine: true,
    stagingRepos: /^llvmbot\/|-release-prs$/,
    failureNotice: /^(?:Failed to cherry-pick|Error: Command failed due to)\b/,
    notACommand: "<!--IGNORE-->",
  },
  calendar: {
    // Branch days follow llvm/docs/HowToReleaseLLVM.rst: the fourth Tuesday of January and July, and from 21
    // on the second. 14 and 21 were a week late. 15's day is checked against its announced schedule, and
    // 21's against a third party's notes. 14's agrees with Debian's first release candidate, and no more.
    // Release days are checked to within a week against Debian's uploads (12, 13, 14, 19, and the last of
    // 15 to 17) and conda-forge's (most of 20 to 23). The others are unchecked.
    lines: [
      line("12", "2021-01-26", "2021-04-14 2021-07-08"),
      line("13", "2021-07-27", "2021-09-30 2022-02-01"),
      line(
        "14",
        "2022-02-01",
        "2022-03-23 2022-04-12 2022-04-26 2022-04-29 2022-05-24 2022-06-10 2022-06-24",
      ),
      line(
        "15",
        "2022-07-26",
        "2022-09-06 2022-09-20 2022-10-04 2022-10-18 2022-11-02 2022-11-16 2022-11-29 2023-01-12",
      ),
      line(
        "16",
        "2023-01-24",
        "2023-03-17 2023-04-05 2023-04-19 2023-05-03 2023-05-16 2023-06-02 2023-06-13",
      ),
      line("17", "2023-07-25", "2023-09-19 2023-10-03 2023-10-17 2023-10-31 2023-11-14 2023-11-28"),
      line(
        "18",
        "2024-01-23",
        "2024-03-05 2024-03-08 2024-03-19 2024-04-04 2024-04-17 2024-05-02 2024-05-18 2024-06-06 2024-06-18",
      ),
      line(
        "19",
        "2024-07-23",
        "2024-09-17 2024-10-01 2024-10-15 2024-10-29 2024-11-19 2024-12-03 2024-12-17 2025-01-14",
      ),
      line(
        "20",
        "2025-01-28",
        "2025-03-04 2025-03-19 2025-04-02 2025-04-16 2025-04-30 2025-05-14 2025-05-28 2025-06-13 2025-07-08",
      ),
      line(
        "21",
        "2025-07-15",
        "2025-08-26 2025-09-10 2025-09-23 2025-10-07 2025-10-21 2025-11-04 2025-11-18 2025-12-02 2025-12-16",
      ),
      line(
        "22",
        "2026-01-13",
        "2026-02-24 2026-03-11 2026-03-24 2026-04-07 2026-04-21 2026-05-05 2026-05-19 2026-06-02 2026-06-16",
      ),
      line("23", "2026-07-14", "2026-08-25 2026-09-08 2026-09-22 2026-10-06"),
    ],
    lastClosed: "22",
    branchDay,
    slipDays: 7,
    releaseDays: [42, 56, 70, 84, 98, 112, 126, 140, 154],
    // 17.0.0 was withdrawn, and from 18 on a line begins at X.1.0.
    version: (name, index) =>
      Number(name) >= 18 ? `${name}.1.${index}` : `${name}.0.${index + Number(name === "17")}`,
    branch: (name) => `release/${name}.x`,
    // 21~++20250301042202+0a1b2c3d4e5f-1~exp1      21.0.0~pre20250301.g0a1b2c3d4e5f
    datedBuild: /(?:\+\+|pre)(20\d\d)(\d\d)(\d\d)/,
  },
};
