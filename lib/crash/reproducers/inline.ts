import type { FoundCommand } from "../commands";
import type { OwnPost } from "../posts";
import type { Crash, ReproducerFile } from "../types";
import { type Block, joinBlocks, toBlock } from "./blocks";
import { type Candidate, saysReduced, type Completeness } from "./candidate";
import { chooseCommand, commandsIn } from "./choose-command";
import { isCFamily, isReadBy, isWholeFile, languageOfCommand } from "./language";
import { bracketBalance } from "./lines";
import { findReproducerLinks } from "./links";
import { isIntroducedAsInput, isIntroducedAsOther, looksQuoted } from "./not-input";
import { findSnippets } from "./snippets";

const MOST_BLOCKS = 100;
const ELISION = /^[ \t]{0,20}(?:\.\.\.|…|\[\.\.\.\]|<snip>)$/m;
const STATEMENT_FIRST = /^(?:if|for|while|switch|return|else|case|do)\b|^[\w.>-]+\(.{0,300}\);$/;
const FIRST_FUNCTION = /^ {0,8}(?:define|func\.func) [^@\n]{0,300}(@[\w."$]+)/m;

/** The reproducers that a post spells out. `crashes` are the post's own. */
export function readInline(
  { index, post, text }: OwnPost,
  crashes: Crash[],
  threadClaim: string | null,
): Candidate[] {
  const commands = commandsIn(text);
  const claim = commands.map(languageOfCommand).find(Boolean) ?? threadClaim;
  const blocks = findSnippets(text, new Set(commands.map(({ line }) => line)))
    .slice(0, MOST_BLOCKS)
    .flatMap((snippet) => toBlock(snippet, claim));
  const showsItCrash = crashes.length > 0 || commands.length > 0 || findReproducerLinks(text).length > 0;

  return joinBlocks(blocks, commands).flatMap((group): Candidate[] => {
    const [first] = group;
    if (!first) return [];
    const files = group.flatMap((block) => block.files);
    const isOpening = index === 0 && first === blocks[0];
    const isCalledInput = isIntroducedAsInput(first.intro);
    const isWhole = files.some(
      (file) => isComplete(file) || ((isOpening || isCalledInput) && mayBeFuzzed(file)),
    );
    const reduced = isWhole && saysReduced(`${first.intro}\n${files[0]?.name ?? ""}`);
    const isOffered = index === 0 || reduced || showsItCrash || isCalledInput;
    const completeness: Completeness = !isWhole ? "fragment" : isOffered ? "offered" : "shown";

    // Assembly is nearly always what the compiler wrote.
    if (files[0]?.language === "asm" && !isAssembled(first, commands)) return [];
    if (!isWhole && !isOpening) return [];
    if (!reduced && !isOpening && isIntroducedAsOther(first.intro)) return [];
    const isQuoted =
      !isOpening && files.every(({ language, text }) => isCFamily(language) && looksQuoted(text));
    if (!reduced && !isCalledInput && (isQuoted || isResultOfEarlier(first, blocks))) return [];
    const command = chooseCommand(group, { blocks, commands, crashes });
    return [{ files, link: null, command, author: post.author, post: index, reduced, completeness }];
  });
}

function isComplete({ language, text }: ReproducerFile): boolean {
  return isWholeFile(language, text) && bracketBalance(text, "{}") === 0 && !ELISION.test(text);
}

/** What crashes a parser need not be well formed. */
function mayBeFuzzed({ language, text }: ReproducerFile): boolean {
  return isCFamily(language) && !ELISION.test(text) && !STATEMENT_FIRST.test(text.split("\n", 1)[0] ?? "");
}

/** The same function again, further down the post, is what a pass made of it. */
function isResultOfEarlier(block: Block, blocks: Block[]): boolean {
  const name = FIRST_FUNCTION.exec(block.text)?.[1];
  return blocks.some(({ start, text }) => name && start < block.start && text.includes(`${name}(`));
}

function isAssembled({ intro }: Block, commands: FoundCommand[]): boolean {
  const assembles = ({ command, tool }: FoundCommand): boolean =>
    isReadBy("asm", tool) || /(?<!-o) \S{1,200}\.[sS](?: |$)|-x ?assembler|-cc1as/.test(command);
  return commands.some(assembles) || /\bassembl(?:er|ing|e)\b/i.test(intro);
}
