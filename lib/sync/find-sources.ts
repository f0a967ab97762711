import path from "node:path";
import type { Database } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { parseGithubLocation } from "@/lib/sources/github/location";
import { redact } from "@/lib/sources/remote/redact";
import { listSources, type SourceView } from "@/lib/store/list-sources";
import { presetSources } from "./presets";

const comparable = (location: string): string => location.toLowerCase().replace(/\/$/, "");

/** The sources that these ids, locations or preset names stand for. With no names, all of them. */
export async function findSources(db: Database, names: string[]): Promise<SourceView[]> {
  const sources = await listSources(db);
  const found = names.flatMap((name) => {
    const preset = presetSources(name)?.map(({ location }) => location) ?? [];
    const spellings = [name, path.resolve(name), parseGithubLocation(name)?.repo ?? name, ...preset].map(
      comparable,
    );
    const matches = sources.filter(
      ({ id, location }) => String(id) === name || spellings.includes(comparable(location)),
    );
    if (matches.length > 0) return matches;
    throw new CrashdexError(
      "not-found",
      `There is no source ${redact(name)}. \`crashdex source list\` shows them.`,
    );
  });
  return names.length === 0 ? sources : [...new Set(found)];
}
