import { History } from "@/lib/history/history";

/** Every ref is one further along a single chain. */
export function historyOf(branches: string[], tags: string[]) {
  const refs = [...tags, ...branches, "main"].map((name, position) => ({
    name,
    isTag: tags.includes(name),
    date: null,
    chain: 0,
    position,
  }));
  return new History(
    { repo: "a/b", mainBranch: "main", readAt: "", branchPattern: null, tagPattern: null },
    refs,
    [],
  );
}
