import type { Thread } from "@/lib/model/thread";
import { ownPosts } from "../posts";
import type { PostedCrash, Reproducer } from "../types";
import { readAttached } from "./attached";
import type { Candidate } from "./candidate";
import { readInline } from "./inline";
import { languageOfCommand } from "./language";

/** Candidates are sorted by the first of these that holds. */
const ORDER: ((candidate: Candidate) => boolean)[] = [
  ({ files, reduced }) => files.length > 0 && reduced,
  ({ files, completeness, post }) => files.length > 0 && completeness === "offered" && post === 0,
  ({ files, completeness }) => files.length > 0 && completeness === "offered",
  ({ completeness, reduced }) => completeness === "offered" && reduced,
  ({ completeness, post }) => completeness === "offered" && post === 0,
  ({ completeness }) => completeness === "shown",
  ({ completeness }) => completeness === "offered",
  ({ files }) => files.length > 0,
  () => true,
];

/** A thread's reproducers, each once, the most useful first. */
export function readReproducers(thread: Thread, crashes: PostedCrash[]): Reproducer[] {
  const claim = crashes[0] ? languageOfCommand(crashes[0]) : null;
  const unpacked = new Set<string>();
  const candidates = ownPosts(thread).flatMap((own) => [
    ...readInline(
      own,
      crashes.filter(({ post }) => post === own.index),
      claim,
    ),
    ...readAttached(own, unpacked),
  ]);
  return withoutRepeats(candidates)
    .map((candidate) => ({ candidate, rank: ORDER.findIndex((holds) => holds(candidate)) }))
    .sort((a, b) => a.rank - b.rank || (a.rank === 0 ? sizeOf(a.candidate) - sizeOf(b.candidate) : 0))
    .map(({ candidate: { files, link, command, author, post, reduced } }) => ({
      files,
      link,
      command,
      author,
      post,
      reduced,
    }));
}

function sizeOf({ files }: Candidate): number {
  return files.reduce((size, { text }) => size + text.length, 0);
}

/** A link whose code was also pasted joins that code. */
function withoutRepeats(candidates: Candidate[]): Candidate[] {
  const firsts = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const code = candidate.files.map(({ text }) => text.replace(/\s+/g, "")).join();
    const identities = [code, candidate.link?.url].filter(
      (identity) => identity !== undefined && identity !== "",
    );
    const first = identities.map((identity) => firsts.get(identity ?? "")).find(Boolean) ?? candidate;
    first.link ??= candidate.link;
    first.command ??= candidate.command;
    for (const identity of identities) firsts.set(identity ?? "", first);
  }
  return [...new Set(firsts.values())];
}
