import { useEffect, useState } from "react";
import type { Completion, Typing } from "@/lib/search";
import { knownCompletions, valueCompletions } from "@/lib/search/browser";

const PAUSE_MS = 80;

export function useCompletions(typing: Typing | null): Completion[] {
  const known = typing ? knownCompletions(typing) : [];
  const name = known ? null : typing?.name;
  const url = name ? `/api/completions?${new URLSearchParams({ name, typed: typing?.typed ?? "" })}` : null;
  const [fetched, setFetched] = useState<{ url: string; values: string[] }>();
  useEffect(() => {
    if (!url) return;
    const abort = new AbortController();
    const timer = setTimeout(() => {
      fetch(url, { signal: abort.signal })
        .then(async (response) =>
          setFetched({ url, values: response.ok ? ((await response.json()) as string[]) : [] }),
        )
        // The box works without completions.
        .catch(() => undefined);
    }, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [url]);
  if (!name) return known ?? [];
  // The last answer stays while the next is on its way, so that the list does not flicker.
  const isSameFilter = fetched && url?.startsWith(fetched.url);
  const typed = typing?.typed.toLowerCase() ?? "";
  const values = isSameFilter ? fetched.values : [];
  return valueCompletions(
    name,
    fetched?.url === url ? values : values.filter((one) => one.toLowerCase().includes(typed)),
  );
}
