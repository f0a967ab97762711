import type { Advice } from "@/lib/contract/links";
import { print } from "./output";

/** Known or new, fixed or not, and what to do; then the command, and what else is known. */
export function printAnswer({ lines, cherryPick, notes }: Advice, indent = "  "): void {
  for (const line of [...lines, ...(cherryPick ? [`  ${cherryPick}`] : []), ...notes]) print(indent + line);
}
