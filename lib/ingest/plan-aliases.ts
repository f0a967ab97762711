import { compareKeys, slugOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";

export type AliasPlan = {
  /** Alias rows to write. */
  aliases: Map<string, string>;
  /** Slugs that stop being a report's own, each with the slug that takes its copies. */
  moves: Map<string, string>;
  slugFor: (key: string) => string;
};

const WEAKER_KEYS = ["bugzilla:", "mail:", "local:"];

/** 0 for `owner/repo#N`, the key that is preferred to all others. */
function weakness(slug: string): number {
  return WEAKER_KEYS.findIndex((prefix) => slug.startsWith(prefix)) + 1;
}

/** Works out which keys name one report, given the stored aliases of every key in the threads. */
export function planAliases(threads: Thread[], stored: Map<string, string>): AliasPlan {
  const next = new Map([...stored].filter(([alias, slug]) => alias !== slug));
  const changed = new Set<string>();
  const moved = new Set<string>();
  const slugFor = (key: string): string => {
    let slug = slugOf(key);
    for (let target = next.get(slug); target; target = next.get(slug)) slug = target;
    return slug;
  };
  const point = (alias: string, slug: string): void => {
    next.set(alias, slug);
    changed.add(alias);
  };

  for (const thread of threads) {
    for (const alias of thread.aliases.map(slugOf)) {
      const [own, other] = [slugFor(thread.key), slugFor(alias)];
      if (own === other) continue;
      // Two issues that claim one Bugzilla number stay two issues, and the lower has the number.
      if (weakness(alias) > 0 && weakness(own) === 0 && weakness(other) === 0) {
        if (compareKeys(own, other) < 0) point(alias, own);
        continue;
      }
      const [loser, winner] = weakness(other) < weakness(own) ? [own, other] : [other, own];
      point(loser, winner);
      moved.add(loser);
    }
  }
  const resolved = (slugs: Set<string>): Map<string, string> =>
    new Map([...slugs].map((slug) => [slug, slugFor(slug)]));
  return { aliases: resolved(changed), moves: resolved(moved), slugFor };
}
