import type { ReactNode } from "react";
import { FILTER_HINTS } from "@/lib/contract/filter-names";

const SYNTAX = {
  SLPVectoriz: "A word or its start, in any letter case",
  "ptx.sreg.clusterid": "Any part of a dotted or qualified name",
  '"cannot select"': "These exact words, in this order",
  "-label:clang": "Leave out a filter, a word or a phrase",
  "tool:opt,llc": "Either value",
  "(a OR b) c": "Either side",
  "pass:Loop*": "Any value with this start",
  "#12345": "A number, key, issue URL or commit opens its page",
};

export function SearchHelp({ isOpen = false }: { isOpen?: boolean }): ReactNode {
  const filters = Object.entries(FILTER_HINTS).map(([name, hint]) => [`${name}:`, hint]);
  return (
    <details open={isOpen} className="rounded-lg border bg-surface px-4 py-2">
      <summary className="disclosure leading-6 font-medium">How to search</summary>
      <dl className="mt-2 mb-1 gap-x-8 text-[0.8125rem] md:columns-2">
        {[...Object.entries(SYNTAX), ...filters].map(([example, meaning]) => (
          <div key={example} className="grid break-inside-avoid grid-cols-[9rem_minmax(0,1fr)] gap-2 py-0.5">
            <dt className="font-mono text-code">{example}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
