// ; CHECK: LLVM ERROR: x      // CHECK-NOT: Assertion      errs() << "LLVM ERROR: "
const SOURCE_CODE = /^[+-]?\s*(?:;|\/\/|#)+\s*[A-Z][\w-]*:|<< "$|\w\("$|\bgrep /;

/** Whether the text before a cause's marker shows that the line is from a test or a program. */
export function isQuotedSource(before: string): boolean {
  return SOURCE_CODE.test(before.slice(0, 500));
}

const CLOSING_QUOTES: Record<string, string> = { "`": "`", '"': '"', "'": "'", "“": "”" };

/** The message that follows a marker, which in a sentence ends where its quotation does. */
export function messageAfter({ 0: marker, index, input }: RegExpExecArray): string | null {
  const before = input.slice(0, index);
  if (isQuotedSource(before)) return null;
  const rest = input.slice(index + marker.length);
  const isInCodeSpan = (before.match(/`+/g)?.length ?? 0) % 2 === 1;
  const closing = isInCodeSpan ? "`" : CLOSING_QUOTES[before.at(-1) ?? ""];
  const end = closing ? rest.indexOf(closing) : -1;
  return (end < 0 ? rest : rest.slice(0, end)).trim() || null;
}
