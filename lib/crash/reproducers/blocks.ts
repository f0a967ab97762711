import type { FoundCommand } from "../commands";
import type { ReproducerFile } from "../types";
import { linkage, mentionsFile, nameOf, splitFiles } from "./files";
import { claimedLanguage, detectLanguage, isCFamily } from "./language";
import { isNeverInput } from "./not-input";
import type { Snippet } from "./snippets";

/** A snippet that is source code, as the files that it holds. */
export type Block = Snippet & { files: ReproducerFile[] };

/** `commandClaim` is the language that the commands around it compile. */
export function toBlock(snippet: Snippet, commandClaim: string | null): Block[] {
  const tagClaim = claimedLanguage(snippet.tag);
  const files = splitFiles(snippet.text, nameOf(snippet)).map(({ name, text }) => {
    const nameClaim = claimedLanguage(name ?? "");
    const claims = [name?.endsWith(".h") ? null : nameClaim, tagClaim];
    const detected = detectLanguage(text, claims);
    // People fence C as `cpp` and C++ as `c`, and much code is both: the command knows better than the tag.
    const isOpen =
      !claims[0] && (detected === "c" || (detected === "cpp" && detectLanguage(text, []) === "c"));
    const language = (isOpen ? commandClaim : null) ?? detected ?? "text";
    const fits =
      !nameClaim || !detected || nameClaim === language || (isCFamily(nameClaim) && isCFamily(language));
    return { name: fits ? name : null, language, text };
  });
  const language = files.find((file) => file.language !== "text")?.language;
  return language && !isNeverInput(snippet, language) ? [{ ...snippet, files }] : [];
}

/** Files belong together when one includes or imports another, or when one command names both. */
export function joinBlocks(blocks: Block[], commands: FoundCommand[]): Block[][] {
  const inputs = commands.map(({ command }) => command.replace(/ -o ?\S+| >+ ?\S+/g, ""));
  const members = blocks.map((block) => {
    const links = block.files.map(linkage);
    const namedBy = inputs.filter((command) => block.files.some(({ name }) => mentionsFile(command, name)));
    const offers = [...links.flatMap(({ offers }) => offers), ...namedBy];
    const needs = new Set([...links.flatMap(({ needs }) => needs), ...namedBy]);
    return { block, name: block.files[0]?.name, offers, needs };
  });

  let groups: (typeof members)[] = [];
  for (const next of members) {
    const isTied = ({ offers, needs }: typeof next): boolean =>
      offers.some((name) => next.needs.has(name)) || next.offers.some((name) => needs.has(name));
    // A second file of the same name is another version of it.
    const joined = groups.filter(
      (group) => group.some(isTied) && !group.some(({ name }) => name && name === next.name),
    );
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), next]];
  }
  return groups
    .map((group) => group.map(({ block }) => block).sort((a, b) => a.start - b.start))
    .sort((a, b) => (a[0]?.start ?? 0) - (b[0]?.start ?? 0));
}
