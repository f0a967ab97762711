import type { Highlighting } from "@/components/ui/code-block";
import type { Reproducer } from "@/lib/crash";
import { highlight } from "@/lib/highlight/highlight";

/** As many as a block shows before it is opened. */
const LINES_MARKED_AT_ONCE = 30;
const MOST_FILES = 20;

/** By each file's text, without trailing white space. */
export type HighlightingByText = Map<string, Highlighting>;

/** Marks only the start of each file, so that a long reproducer does not hold the page up. */
export async function markReproducers(
  report: string,
  reproducers: Reproducer[],
): Promise<HighlightingByText> {
  const files = reproducers.flatMap(({ files }, index) =>
    files.map((file, place) => ({ ...file, index, place })),
  );
  const highlighting: HighlightingByText = new Map();
  for (const { text, language, index, place } of files.slice(0, MOST_FILES)) {
    const start = text.split("\n", LINES_MARKED_AT_ONCE).join("\n");
    const query = new URLSearchParams({ report, index: String(index), file: String(place) });
    highlighting.set(text.trimEnd(), {
      start: await highlight(start, language),
      wholeUrl: `/reproducer/spans?${query}`,
    });
  }
  return highlighting;
}
