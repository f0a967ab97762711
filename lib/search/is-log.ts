import { SEARCH_LIMITS } from "@/lib/contract/search-limits";

// "#12 0x000055d1c8a2f3b1", for a backtrace that lost its line breaks on the way
const FRAME = /#\d{1,4} {1,4}0x[\da-f]{6}/gi;

/** Whether text put into the search box is a log to match, and so must not travel in a URL. */
export function isLog(text: string): boolean {
  return (
    text.length > SEARCH_LIMITS.queryLength ||
    /[\r\n]/.test(text.trim()) ||
    (text.match(FRAME)?.length ?? 0) > 1
  );
}
