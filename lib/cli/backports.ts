import { Command, Option } from "commander";
import { BACKPORT_FORMATS, type BackportsRequest, backportsSchema } from "@/lib/contract/backports";
import { shortRef } from "@/lib/history";
import { listMissingFixes, type MissingFixes } from "@/lib/queries/backports/list-missing-fixes";
import {
  affectedLabel,
  listOf,
  missingFixesCsv,
  missingFixesMarkdown,
  wordBackports,
  wordPick,
  wordReleaseRow,
} from "@/lib/wording";
import { openDatabase } from "./open-database";
import { print, printJson, warn } from "./output";
import { parseRepo } from "./parse-repo";
import { joinArguments } from "./search";

type Options = { repo?: string; json?: boolean; export?: BackportsRequest["format"] };

const HELP = `
Examples:
  crashdex backports 19.1.x
  crashdex backports 21 label:miscompilation --export markdown
  crashdex backports llvmorg-19.1.7 label:vectorizers --export csv`;

function printList({ summary, fixes, titles, notChecked }: MissingFixes): void {
  print(summary);
  for (const [index, fix] of fixes.entries()) {
    const { ref, subject, reports, rankedBy, reason, releases, pick } = fix;
    print(`\n${index + 1}. ${shortRef(ref)}  ${subject ?? titles[reports[0] ?? ""] ?? ""}`);
    const why = [...rankedBy, ...wordBackports(fix)].join("; ");
    const rows: [string, string | null][] = [
      ["Reports", listOf(reports)],
      ["State", `${affectedLabel(fix)}. ${reason ?? ""}`],
      ["Why here", why],
      ["Releases", wordReleaseRow(releases)],
      ["Pick", pick ? wordPick(pick) : ""],
    ];
    for (const [name, text] of rows) if (text) print(`   ${name.padEnd(9)} ${text}`);
  }
  if (notChecked.length > 0) print("\nNot checked:");
  for (const { ref, reports } of notChecked) print(`   ${shortRef(ref)}  for ${listOf(reports)}`);
}

async function backports(target: string, words: string[], options: Options): Promise<void> {
  const request = { target, q: joinArguments(words), repo: options.repo, pickSeconds: Infinity };
  const list = await listMissingFixes(await openDatabase(), request);
  if (options.json ?? options.export === "json") return printJson(backportsSchema.parse(list));
  if (options.export === "markdown") return print(missingFixesMarkdown(list));
  if (options.export) {
    print(missingFixesCsv(list).trimEnd());
    warn(list.summary);
  } else printList(list);
  list.notes.forEach((note) => warn(note));
}

export const command = new Command("backports")
  .description("List the crash fixes that a release lacks, the most pressing first")
  .argument("<target>", "a release line such as 19.1.x, a branch, a tag or a commit")
  .argument("[query...]", "only the fixes of the reports that this search finds")
  .option("--repo <owner/name>", "the repository, if several have the target", parseRepo)
  .option("--json", "print the list as JSON")
  .addOption(
    new Option("--export <format>", "print the list as a file").choices(BACKPORT_FORMATS).conflicts("json"),
  )
  // `-label:clang` is part of the query.
  .allowUnknownOption()
  .addHelpText("after", HELP)
  .action(backports);
