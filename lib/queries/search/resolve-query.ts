import { readCrashes } from "@/lib/crash";
import type { Database } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { parseIssueKey } from "@/lib/model/keys";
import {
  allOf,
  anyOf,
  emptyQuery,
  fixTerm,
  hasTerm,
  hasTermStarting,
  keyTerm,
  parseQuery,
  type Query,
  readJump,
  splitFilters,
  wordsOf,
} from "@/lib/search";
import { findNamedReports } from "./find-named";

const BACKTRACE = "To match a backtrace, paste it on the home page or run crashdex match.";

/** A whole assertion line also has a program's name, a path and a line number, which differ in every build. */
function parseTyped(text: string): Query {
  const query = parseQuery(text);
  const { filters, rest } = splitFilters(text);
  const [crash] = /^"[^"]*"$/.test(rest) ? [] : readCrashes(rest);
  if (crash && crash.frames.length > 1) query.notes.push(BACKTRACE);
  const words = wordsOf(crash?.message ?? "");
  if (!crash?.location?.file || words.length === 0) return query;
  const note = `Searched for the message alone, since paths and lines differ between builds: ${crash.message}`;
  const notes = [note, ...query.notes.filter((other) => other === BACKTRACE)];
  return { ...parseQuery(`${filters} "${words.join(" ")}"`), notes };
}

/** What the text asks for: the reports that it names by key or number, or else its words and filters. */
export async function resolveQuery(db: Database, typed: string): Promise<Query> {
  const text = storable(typed);
  const query = parseTyped(text);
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
  if (!jump.key) return query;
  // People write #123 or an address, and the number is what those share.
  const number = parseIssueKey(jump.key)?.number;
  const notes = [`${jump.key} is not imported. These reports mention ${number ? "its number" : "it"}.`];
  return { ...(number ? parseQuery(String(number)) : query), notes };
}
