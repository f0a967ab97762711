import type { PullRequest, Thread } from "@/lib/model/thread";
import { aesInput, aesLog, aesLogInGdb, aesLogOfLlvm14, crcInput, crcLog } from "./captured/aarch64";
import { exampleKey, exampleThread, fenced, onDay } from "./example-thread";

const FIX: PullRequest = {
  key: exampleKey(20),
  title: "[AArch64] Diagnose AES intrinsics on targets without +aes",
  state: "merged",
  mergeCommit: "e8a3b1e00000000000000000000000000000f1c5",
  baseBranch: "main",
};

const BACKPORT: PullRequest = {
  key: exampleKey(21),
  title: `release/20.x: ${FIX.title} (#20)`,
  state: "merged",
  mergeCommit: "e8a3b1e11111111111111111111111111111bac4",
  baseBranch: "release/20.x",
};

/** One bug as three builds print it, with its fix and backport, and another bug that has the same stack. */
export const ONE_BUG: Thread[] = [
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
        fenced("llvm", aesInput),
        fenced("console", aesLog),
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
        fenced("console", aesLogOfLlvm14),
      ],
      ["triager", "2025-04-09", "Duplicate of #1."],
    ],
  }),
  exampleThread(3, {
    title: "SIGABRT while compiling a hash function for arm64",
    posts: [["library-author", "2025-05-19", "This is what gdb shows.", fenced("console", aesLogInGdb)]],
  }),
  exampleThread(4, {
    title: "[AArch64] Cannot select llvm.aarch64.crc32w",
    labels: ["crash", "backend:AArch64"],
    posts: [
      ["reporter", "2025-06-02", fenced("llvm", crcInput), fenced("console", crcLog)],
      [
        "triager",
        "2025-06-03",
        "The backtrace is similar to #1, but this is another instruction and needs its own check.",
      ],
    ],
  }),
];
