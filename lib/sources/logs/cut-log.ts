import { findCut, readCrashes } from "@/lib/crash";
import { LIMITS, megabytes } from "@/lib/model/limits";

/** A part of a log that one lookup can take. Only a log with over 5 MB of crashes has several. */
export type LogPart = { text: string; isContinued: boolean } | { problem: string };

type Block = { text: string; bytes: number };

/** A block with no sign of a crash is dropped, unless it is next to one with a sign. */
const BLOCK_LENGTH = 16 * 1024;
const LONGEST_LINE = 1024 * 1024;

const encoder = new TextEncoder();
const toBlock = (text: string): Block => ({ text, bytes: encoder.encode(text).length });
const sizeOf = (blocks: Block[]): number => blocks.reduce((sum, { bytes }) => sum + bytes, 0);
const textOf = (blocks: Block[]): string => blocks.map(({ text }) => text).join("");

/** Cuts between lines, so that no line of a crash is split. */
async function* inBlocks(chunks: AsyncIterable<string>): AsyncIterable<Block> {
  let open = "";
  try {
    for await (const chunk of chunks) {
      open += chunk;
      while (open.length > BLOCK_LENGTH) {
        const lineEnd = /\n|\r(?=[^\r\n])/.exec(open.slice(BLOCK_LENGTH, LONGEST_LINE));
        if (!lineEnd && open.length < LONGEST_LINE) break;
        const end = lineEnd ? BLOCK_LENGTH + lineEnd.index + 1 : LONGEST_LINE;
        yield toBlock(open.slice(0, end));
        open = open.slice(end);
      }
    }
  } finally {
    // Also when the file breaks off, as that of a killed job does.
    yield toBlock(open);
  }
}

/** Keeps the stretches of a long log that hold crashes, and hands them on whenever they fill one lookup. */
class CrashStretches {
  private readonly finished: Block[] = [];
  private stretch: Block[] = [];
  private before: Block | null = null;
  /** The log's first block is kept too, since it often names the compiler. */
  private state: "in-crash" | "between" | "in-oversized-crash" = "in-crash";

  constructor(private readonly limit: number) {}

  *add(block: Block): Iterable<LogPart> {
    const showsCrash = readCrashes(block.text).length > 0;
    if (this.state === "in-oversized-crash" && showsCrash) return;
    if (showsCrash && this.before) yield* this.keep(this.before);
    const isKept = showsCrash || this.state === "in-crash";
    this.before = isKept ? null : block;
    this.state = showsCrash ? "in-crash" : "between";
    if (isKept) yield* this.keep(block);
    else this.finished.push(...this.stretch.splice(0));
  }

  rest(): string {
    return textOf([...this.finished, ...this.stretch]);
  }

  private *keep(block: Block): Iterable<LogPart> {
    const fits = (): boolean => sizeOf([...this.finished, ...this.stretch, block]) <= this.limit;
    if (!fits() && this.finished.length > 0)
      yield { text: textOf(this.finished.splice(0)), isContinued: true };
    if (!fits()) {
      const text = textOf(this.stretch);
      const start = findCut(text);
      if (start > 0) yield { text: text.slice(0, start), isContinued: true };
      this.stretch = [toBlock(text.slice(start))];
    }
    if (fits()) return void this.stretch.push(block);
    [this.stretch, this.state] = [[], "in-oversized-crash"];
    yield { problem: `One crash in it is over the limit of ${megabytes(this.limit)}, and was left out.` };
  }
}

/** A log of any size: whole if one lookup can take it, else the stretches around its crashes. */
export async function* cutLog(
  chunks: AsyncIterable<string>,
  limit: number = LIMITS.pasteBytes,
): AsyncIterable<LogPart> {
  const start: Block[] = [];
  let stretches: CrashStretches | undefined;
  try {
    for await (const block of inBlocks(chunks)) {
      start.push(block);
      if (!stretches && sizeOf(start) <= limit) continue;
      stretches ??= new CrashStretches(limit);
      for (const held of start.splice(0)) yield* stretches.add(held);
    }
  } finally {
    // What came before a read error is still looked up.
    yield { text: stretches?.rest() ?? textOf(start), isContinued: false };
  }
}
