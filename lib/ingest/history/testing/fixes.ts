import { Readable } from "node:stream";
import { UNKNOWN_BUILD } from "@/lib/crash/facts/build";
import type { Build } from "@/lib/crash/types";
import type { Database } from "@/lib/db/client";
import { answerForBuild } from "@/lib/queries/answer-for-build";
import { getReportLinks } from "@/lib/queries/get-report-links";
import { readGitLog } from "@/lib/sources/git/read-git-log";
import type { SourceItem } from "@/lib/sources/items";
import { thread } from "@/lib/sources/testing/threads";
import { importItems } from "../../import-items";

export const LLVM = "llvm/llvm-project";

/** A closed report whose crash is its own, unless `crash` gives it another report's. */
export function report(
  number: number,
  { crash = number, ...fields }: Parameters<typeof thread>[0] & { crash?: number } = {},
) {
  const log = [
    `opt: /src/Fold.cpp:12: void llvm::Fold::step${crash}(): Assertion \`Width${crash} && "no width"' failed.`,
    ...[`step${crash}`, "visit", "run"].map(
      (name, index) => `#${index} 0x000055aa00001a2${index} llvm::Fold::${name}() (/bin/opt+0x1a2b)`,
    ),
  ];
  return thread({
    key: `${LLVM}#${number}`,
    state: "closed",
    ...fields,
    body: `${fields.body ?? ""}\n\`\`\`\n${log.join("\n")}\n\`\`\``,
  });
}

export function fixesOn(db: Database) {
  return {
    importClone: (path: string, more: Partial<Extract<SourceItem, { type: "clone" }>> = {}) =>
      importItems(db, [{ type: "clone", path, repo: LLVM, ...more }]),
    importLog: (text: string) =>
      importItems(db, readGitLog("saved.log", Readable.from(text.split("\n")), { repo: LLVM })),
    linksOf: (number: number, repo = LLVM) => getReportLinks(db, `${repo}#${number}`),
    ask: (
      number: number,
      build: string | Partial<Build>,
      { verdict = "duplicate" as "duplicate" | "likely", repo = LLVM } = {},
    ) =>
      answerForBuild(db, {
        match: { report: `${repo}#${number}`, verdict },
        ...(typeof build === "string"
          ? { build: UNKNOWN_BUILD, stated: build }
          : { build: { ...UNKNOWN_BUILD, ...build } }),
      }),
  };
}
