import { findCommands, type FoundCommand } from "../commands";
import type { OwnPost } from "../posts";
import type { Crash, ReproducerFile } from "../types";
import { type Candidate, saysReduced, type Standing } from "./candidate";
import { linkage, mentionsFile, nameOf, splitFiles } from "./files";
import { claimedLanguage, detectLanguage, isCFamily, isReadBy, isWholeFile } from "./language";
import { braceBalance } from "./lines";
import { findReproducerLinks } from "./links";
import { isIntroducedAsInput, isIntroducedAsOther, isNeverInput } from "./not-input";
import { findSnippets, type Snippet } from "./snippets";

type Block = Snippet & { files: ReproducerFile[] };

const MOST_BLOCKS = 50;
const MOST_COMMANDS = 200;

/** The reproducers that a post spells out. `crashes` are the post's own. */
export function readInline(
  { index, post, text }: OwnPost,
  crashes: Crash[],
  threadClaim: string | null,
): Candidate[] {
  const commands = findCommands(text).slice(0, MOST_COMMANDS);
  const claim = commands.map(({ command }) => languageOfCommand(command)).find(Boolean) ?? threadClaim;
  const blocks = findSnippets(text, new Set(commands.map(({ line }) => line)))
    .flatMap((snippet) => toBlock(snippet, claim))
    .slice(0, MOST_BLOCKS);
  const showsItCrash = crashes.length > 0 || commands.length > 0 || findReproducerLinks(text).length > 0;

  return joinBlocks(blocks, commands).flatMap((group): Candidate[] => {
    const [first] = group;
    if (!first) return [];
    const files = group.flatMap((block) => block.files);
    const command = commandFor(group, blocks, commands) ?? commandOfCrash(files, crashes);
    const isWhole = files.some(
      ({ language, text }) => isWholeFile(language, text) && braceBalance(text) === 0,
    );
    const reduced = isWhole && saysReduced(`${first.lead}\n${files[0]?.name ?? ""}`);
    const isOffered = index === 0 || reduced || showsItCrash || isIntroducedAsInput(first.lead);
    const standing: Standing = !isWhole ? "fragment" : isOffered ? "offered" : "shown";

    // Assembly is nearly always what the compiler wrote.
    if (files[0]?.language === "asm" && !isAssembled(first, commands)) return [];
    if (standing === "fragment" && index > 0) return [];
    if (!reduced && (index > 0 || first !== blocks[0]) && isIntroducedAsOther(first.lead)) return [];
    return [{ files, link: null, command, author: post.author, post: index, reduced, standing }];
  });
}

/** C and C++ often look alike, and then the command knows. */
export function languageOfCommand(command: string): string | null {
  const head = command.slice(0, 5_000);
  const stated = / -x ?([a-z+]+)/.exec(head)?.[1] ?? (/^\S*\+\+|-std=\w+\+\+/.test(head) ? "cpp" : "");
  const language = [stated, ...(head.match(/\.(?:c|cc|cpp|cxx|cu|hip|cl|hlsl|m)\b/g) ?? [])]
    .map(claimedLanguage)
    .find(Boolean);
  return language && isCFamily(language) ? language : null;
}

function toBlock(snippet: Snippet, commandClaim: string | null): Block[] {
  const tagClaim = claimedLanguage(snippet.tag);
  const files = splitFiles(snippet.text, nameOf(snippet)).map(({ name, text }) => {
    const nameClaim = claimedLanguage(name ?? "");
    // People fence C as `cpp` and C++ as `c` alike, so between those two the tag has the last word.
    const claims = [
      name?.endsWith(".h") ? null : nameClaim,
      ...(tagClaim === "c" || tagClaim === "cpp" ? [commandClaim, tagClaim] : [tagClaim]),
    ];
    const language = detectLanguage(text, claims);
    const settled = language === "c" && !claims.some(Boolean) ? (commandClaim ?? language) : language;
    const fits =
      !nameClaim || !settled || nameClaim === settled || (isCFamily(nameClaim) && isCFamily(settled));
    return { name: fits ? name : null, language: settled ?? "text", text };
  });
  const language = files.find((file) => file.language !== "text")?.language;
  return language && !isNeverInput(snippet, language) ? [{ ...snippet, files }] : [];
}

/** Files belong together when one includes or imports another, or when one command names both. */
function joinBlocks(blocks: Block[], commands: FoundCommand[]): Block[][] {
  const facts = blocks.map((block) => {
    const links = block.files.map(linkage);
    const named = commands.filter(({ command }) =>
      block.files.some(({ name }) => mentionsFile(command.replace(/ -o ?\S+/, ""), name)),
    );
    return {
      block,
      named,
      offers: links.flatMap(({ offers }) => offers),
      needs: new Set(links.flatMap(({ needs }) => needs)),
    };
  });
  type Facts = (typeof facts)[number];
  const belong = (a: Facts, b: Facts): boolean =>
    a.block.files[0]?.name !== b.block.files[0]?.name || !a.block.files[0]?.name
      ? a.offers.some((name) => b.needs.has(name)) ||
        b.offers.some((name) => a.needs.has(name)) ||
        a.named.some((command) => b.named.includes(command))
      : false;

  let groups: Facts[][] = [];
  for (const next of facts) {
    const joined = groups.filter((group) => group.some((member) => belong(member, next)));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), next]];
  }
  return groups
    .map((group) => group.map(({ block }) => block).sort((a, b) => a.start - b.start))
    .sort((a, b) => (a[0]?.start ?? 0) - (b[0]?.start ?? 0));
}

/** The command that names the file, else the one within or below the code, else the nearest above it. */
function commandFor(group: Block[], blocks: Block[], commands: FoundCommand[]): string | null {
  const files = group.flatMap((block) => block.files);
  const start = group[0]?.start ?? 0;
  const others = blocks.filter((block) => !group.includes(block));
  const until = others.find((block) => block.start > start)?.start ?? Infinity;
  const suited = commands.filter(
    ({ tool, line }) =>
      files.some(
        ({ language }) =>
          isReadBy(language, tool) &&
          (language !== "llvm" ||
            tool !== "clang" ||
            /\.(?:ll|bc)\b|-x ?ir/.test(commands.find((c) => c.line === line)?.command ?? "")),
      ) && !others.some((block) => block.start <= line && line < block.end),
  );
  const below = suited.filter(({ line }) => line >= start && line < until);
  const ordered = [...below, ...suited.filter(({ line }) => line < start).reverse(), ...suited];
  return (
    (ordered.find(({ command }) => files.some(({ name }) => mentionsFile(command, name))) ?? ordered[0])
      ?.command ?? null
  );
}

function commandOfCrash(files: ReproducerFile[], crashes: Crash[]): string | null {
  const reads = ({ tool }: Crash): boolean =>
    files.some(({ language }) => language !== "llvm" && isReadBy(language, tool ?? ""));
  return crashes.find((crash) => crash.command && reads(crash))?.command ?? null;
}

function isAssembled({ lead, name }: Block, commands: FoundCommand[]): boolean {
  const assembles = ({ command, tool }: FoundCommand): boolean =>
    isReadBy("asm", tool) || /(?<!-o) \S+\.[sS](?: |$)|-x ?assembler|-cc1as/.test(command.slice(0, 5_000));
  return name === null || /\.s$|\.asm$/i.test(name)
    ? commands.some(assembles) || /\bassembl(?:er|ing|e)\b/i.test(lead)
    : false;
}
