import { readCrashes } from "@/lib/crash/read-crashes";
import type { Database } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { keyTerm } from "@/lib/search/build-entry";
import { allOf, anyOf, hasTerm, hasTermStarting } from "@/lib/search/condition";
import { isFilterName } from "@/lib/search/filter-names";
import { parseQuery } from "@/lib/search/parse-query";
import { emptyQuery, type Query } from "@/lib/search/query";
import { readJump } from "@/lib/search/read-jump";
import { readTokens } from "@/lib/search/read-tokens";
import { fixTerm } from "@/lib/search/standing";
import { wordsOf } from "@/lib/search/words";
import { findNamedReports } from "./find-named";

/** A whole assertion line also has a program's name, a path and a line number, which differ in every build. */
function messageIn(text: string): string | null {
  if (readTokens(text).some(({ name }) => name && isFilterName(name)) || /^\s*"[^"]*"\s*$/.test(text))
    return null;
  const [crash] = readCrashes(text);
  const hasPlace = crash?.location?.file;
  return hasPlace && crash.message && wordsOf(crash.message).length > 0 ? crash.message : null;
}

/** What the text asks for: the reports that it names by key or number, or else its words and filters. */
export async function resolveQuery(db: Database, typed: string): Promise<Query> {
  const text = storable(typed);
  const query = parseQuery(text);
  const jump = readJump(text);
  const named = await findNamedReports(db, jump);
  if (named.length > 0)
    return { ...emptyQuery(), conditions: [anyOf(named.map((key) => hasTerm(keyTerm(key))))] };
  if (jump.hash) {
    const mentioned = parseQuery(`"${jump.hash}"`);
    if (mentioned.conditions.length === 0) return mentioned;
    return {
      ...mentioned,
      conditions: [anyOf([allOf(mentioned.conditions), hasTermStarting(fixTerm(jump.hash))])],
    };
  }
  if (jump.key) query.notes.push(`${jump.key} is not imported. These are the reports that mention it.`);
  const message = messageIn(text);
  if (message === null) return query;
  const note = `Searched for the message alone, since paths and lines differ between builds: ${message}`;
  return { ...parseQuery(JSON.stringify(wordsOf(message).join(" "))), notes: [note] };
}
