import type { ReactNode } from "react";
import { buttonClass } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { searchPath } from "@/lib/contract/paths";

const LONGEST_SEARCH = 80;

/** One short line, shown on the button: only what the reader sees and chooses goes into a URL. */
function searchWords(text: string): string {
  const lines = text.trim().split("\n");
  const error = lines
    .find((line) => /\berror:/i.test(line))
    ?.split(/\berror:/i)
    .at(-1)
    ?.trim();
  const line = error || (lines[0] ?? "").trim();
  return line.length > LONGEST_SEARCH ? line.slice(0, LONGEST_SEARCH).replace(/\s\S*$/, "") : line;
}

export function NoCrash({ text }: { text: string }): ReactNode {
  const words = searchWords(text).toWellFormed();
  return (
    <Panel flush>
      <EmptyState
        title="No crash found in this text"
        actions={
          <Link href={searchPath(words)} className={`${buttonClass()} max-w-full`}>
            <span className="truncate">Search reports for “{words}”</span>
          </Link>
        }
      >
        <p>
          Crashdex looked for a failed assertion, <code>UNREACHABLE executed</code>, <code>LLVM ERROR</code>,
          an internal compiler error, a panic, a sanitizer’s report, <code>Stack dump:</code> and backtrace
          frames. Crashes are printed to standard error: <code>2&gt;&amp;1</code> keeps them in the log.
        </p>
      </EmptyState>
    </Panel>
  );
}
