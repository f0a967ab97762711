import { isFilterName } from "@/lib/contract/filter-names";

/** One part of a query. `name` is set for `name:value`, whether or not a filter has that name. */
export type Token = {
  raw: string;
  start: number;
  negated: boolean;
  name: string | null;
  value: string;
  quoted: boolean;
};

// -label:"good first issue", "a phrase", frame:llvm::DSEPass::run, llvm::DSEPass::run
const TOKEN = /(-(?=\S))?(?:([a-z][a-z-]*):(?![:\s]|\/\/|$))?(?:"((?:[^"\\]|\\[^])*)"|“([^”]*)”|(\S+))/gi;

/** JSON's escapes where they are valid, since links to searches are written that way. */
function unescape(quoted: string): string {
  try {
    return JSON.parse(`"${quoted}"`) as string;
  } catch {
    return quoted;
  }
}

/** Never fails: a quote with no partner is punctuation. */
export function readTokens(query: string): Token[] {
  return Array.from(
    query.matchAll(TOKEN),
    ({ 0: raw, 1: minus, 2: name, 3: straight, 4: quoted = straight, 5: bare = "", index }) => ({
      raw,
      start: index,
      negated: minus !== undefined,
      name: name?.toLowerCase() ?? null,
      value: quoted === undefined ? bare : unescape(quoted),
      quoted: quoted !== undefined,
    }),
  );
}

export const isFilter = ({ name }: Token): boolean => name !== null && isFilterName(name);
