import type { Reader } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { slugOf } from "@/lib/model/keys";

/** For each key, the slug that its report has now, whether or not it is imported. */
export async function resolveSlugs(reader: Reader, keys: Iterable<string>): Promise<Map<string, string>> {
  const slugs = new Map([...keys].map((key) => [key, slugOf(storable(key))]));
  if (slugs.size === 0) return slugs;
  const aliases = await reader.$queryRaw<{ alias: string; slug: string }[]>`
    SELECT alias, slug FROM "Alias" WHERE alias = ANY(${[...slugs.values()]}::text[])`;
  const current = new Map(aliases.map(({ alias, slug }) => [alias, slug]));
  return new Map([...slugs].map(([key, slug]) => [key, current.get(slug) ?? slug]));
}

export async function resolveSlug(reader: Reader, key: string): Promise<string> {
  return (await resolveSlugs(reader, [key])).get(key) ?? key;
}
