import type { ReactNode } from "react";
import { type ReportLinks, shortRef } from "@/lib/fixes";
import { RefLink } from "./ref-link";

/** The status sentence, with each fix and report that it names as a link. */
export function LinkedSentence({ links: { sentence, fixes, links } }: { links: ReportLinks }): ReactNode {
  const named = [
    ...links.map(({ target, title }) => ({ target, repo: null, isImported: title !== null })),
    ...fixes.flatMap(({ via }) => (via ? { target: via, repo: null, isImported: true } : [])),
    ...fixes.map(({ ref, repo, subject }) => ({ target: ref, repo, isImported: subject !== null })),
  ];
  const byWord = new Map(named.map((ref) => [shortRef(ref.target), ref]));
  return sentence.split(/([ ,;()]+|\.$)/).map((word, index) => {
    const ref = byWord.get(word);
    return ref ? <RefLink key={index} {...ref} className="underline underline-offset-2" /> : word;
  });
}
