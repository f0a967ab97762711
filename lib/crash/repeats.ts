import type { Crash } from "./types";

function isCauseOnly(crash: Crash): boolean {
  return crash.frames.length === 0 && crash.entries.length === 0;
}

function causeKey({ kind, message }: Crash): string {
  return `${kind} ${message ?? ""}`;
}

/** Drops each cause that stands alone where the same cause is also shown with more. */
export function withoutMentions<Item extends Crash>(crashes: Item[]): Item[] {
  const seen = new Set(crashes.filter((crash) => !isCauseOnly(crash)).map(causeKey));
  return crashes.filter((crash) => {
    if (!isCauseOnly(crash)) return true;
    const isNew = !seen.has(causeKey(crash));
    seen.add(causeKey(crash));
    return isNew;
  });
}
