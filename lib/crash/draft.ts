import type { PlacedClue } from "./find-clues";
import type { Cause, Facts, PrintedFrame } from "./formats/format";

/** The clues of one crash, gathered. */
export type Draft = Facts & {
  cause?: Cause;
  entries: string[];
  lastEntryNumber?: number;
  frames: PrintedFrame[];
  isOpened: boolean;
  isClosed: boolean;
  isProven: boolean;
  /** Set while the frames that pass are another stack's. */
  ignoresFrames: boolean;
  /** The lines that the clues stand on, in order. */
  lineNumbers: number[];
};

export function emptyDraft(): Draft {
  return {
    entries: [],
    frames: [],
    isOpened: false,
    isClosed: false,
    isProven: false,
    ignoresFrames: false,
    lineNumbers: [],
  };
}

export function addClue(draft: Draft, { clue, index }: PlacedClue): void {
  draft.tool ??= clue.tool;
  draft.signal ??= clue.signal;
  draft.pass ??= clue.pass;
  draft.command = clue.command ?? draft.command;
  for (let line = index - (clue.linesAbove ?? 0); line <= index; line++) {
    if (line > (draft.lineNumbers.at(-1) ?? -1)) draft.lineNumbers.push(line);
  }
  switch (clue.type) {
    case "cause":
      if (!draft.cause || (draft.cause.isEcho && !clue.cause.isEcho)) draft.cause = clue.cause;
      break;
    case "opening":
      draft.isOpened = true;
      break;
    case "entry":
      draft.lastEntryNumber = clue.number;
      if (clue.text !== null) draft.entries.splice(clue.innermostFirst ? 0 : Infinity, 0, clue.text);
      break;
    case "frame":
      if (draft.ignoresFrames) break;
      // A debugger prints the frame where it stopped, and then again in the backtrace.
      if (clue.frame.number === 0 && draft.frames.length === 1) draft.frames = [];
      draft.frames.push(clue.frame);
      break;
    case "frame-source":
      if (!draft.ignoresFrames)
        Object.assign(draft.frames.at(-1) ?? {}, { file: clue.file, line: clue.line });
      break;
    case "other-stack":
    case "crashed-stack":
      draft.ignoresFrames = clue.type === "other-stack";
      break;
    case "closing":
      draft.isClosed = true;
      draft.isProven ||= clue.provesCrash;
      break;
    case "preamble":
      break;
  }
}

/** Whether there is enough to call it a crash: a banner alone, or one frame in a sentence, is not. */
export function showsCrash(draft: Draft): boolean {
  const hasDump = draft.lastEntryNumber !== undefined && (draft.isOpened || draft.entries.length > 0);
  return Boolean(draft.cause) || draft.isProven || hasDump || draft.frames.length > (draft.isOpened ? 0 : 1);
}
