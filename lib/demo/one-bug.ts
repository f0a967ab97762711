import type { PullRequest, Thread } from "@/lib/model/thread";
import { fenced } from "@/lib/wording";
import { captured } from "./captured-file";
import { exampleKey, exampleThread, onDay } from "./example-thread";

// Neither commit exists, and their titles and hashes are meant to show that.
const FIX: PullRequest = {
  key: exampleKey(20),
  title: "An invented fix, for the examples",
  state: "merged",
  mergeCommit: "abcdef0123456789abcdef0123456789abcdef01",
  baseBranch: "main",
};

const BACKPORT: PullRequest = {
  key: exampleKey(21),
  title: `release/20.x: ${FIX.title} (#20)`,
  state: "merged",
  mergeCommit: "fedcba9876543210fedcba9876543210fedcba98",
  baseBranch: "release/20.x",
};

/** One bug as three builds print it, with its fix and backport, and another bug that has the same stack. */
export const oneBug = (): Thread[] => [
  exampleThread(1, {
    title: "[AArch64] llc aborts on an AES intrinsic when the CPU has no crypto extension",
    labels: ["crash", "backend:AArch64"],
    state: "closed",
    stateReason: "completed",
    milestone: "LLVM 20.1.2 Release",
    posts: [
      [
        "reporter",
        "2025-03-03",
        "I expected an error that names the missing feature, and got an abort.",
        fenced(captured("aes.ll"), "llvm"),
        fenced(captured("aes.llc-19.log"), "console"),
        "LLVM version 19.1.7",
      ],
      ["triager", "2025-03-04", "As a workaround, pass `-mattr=+aes`."],
      ["maintainer", "2025-03-11", "Fixed by #20.", `/cherry-pick ${FIX.mergeCommit}`],
      ["release-bot", "2025-03-12", `/pull-request ${BACKPORT.key}`],
    ],
    events: [
      {
        type: "pull-request-mention",
        at: onDay("2025-03-12"),
        actor: "release-bot",
        pullRequest: BACKPORT,
        closes: false,
      },
      { type: "closed", at: onDay("2025-03-11"), actor: "maintainer", pullRequest: FIX },
    ],
  }),
  exampleThread(2, {
    title: "Firmware build stops in the instruction selector",
    labels: ["crash", "duplicate"],
    state: "closed",
    stateReason: "duplicate",
    posts: [
      [
        "firmware-developer",
        "2025-04-08",
        "Our bare-metal toolchain is still on LLVM 14. I cannot share the source.",
        fenced(captured("aes.llc-14.log"), "console"),
      ],
      ["triager", "2025-04-09", "Duplicate of #1."],
    ],
  }),
  exampleThread(3, {
    title: "SIGABRT while compiling a hash function for arm64",
    posts: [
      ["library-author", "2025-05-19", "This is what gdb shows.", fenced(captured("aes.gdb.log"), "console")],
    ],
  }),
  exampleThread(4, {
    title: "[AArch64] Cannot select llvm.aarch64.crc32w",
    labels: ["crash", "backend:AArch64"],
    posts: [
      [
        "reporter",
        "2025-06-02",
        fenced(captured("crc.ll"), "llvm"),
        fenced(captured("crc.llc-19.log"), "console"),
      ],
      [
        "triager",
        "2025-06-03",
        "The backtrace is similar to #1, but this is another instruction and needs its own check.",
      ],
    ],
  }),
];
