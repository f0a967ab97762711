import { Command } from "commander";
import { getComment } from "@/lib/queries/comment/get-comment";
import { openDatabase } from "./open-database";
import { print, printJson } from "./output";

export const command = new Command("comment")
  .description(
    "Print a Markdown comment for an issue: duplicates, releases that crash, labels. It posts nothing.",
  )
  .argument("<key>", "the report: owner/repo#N, or an issue's URL")
  .option("--json", "print the Markdown and the labels as JSON")
  .action(async (key: string, { json }: { json?: boolean }) => {
    const comment = await getComment(await openDatabase(), key);
    if (json) printJson(comment);
    else if (comment.markdown) print(comment.markdown);
  });
