import { InvalidArgumentError } from "commander";
import { parseIssueKey } from "@/lib/model/keys";

export function parseRepo(text: string): string {
  if (parseIssueKey(`${text}#1`)) return text;
  throw new InvalidArgumentError("Give it as owner/repo, such as llvm/llvm-project.");
}
