import type { PlacedClue } from "./find-clues";
import type { Cause, Facts, PrintedFrame } from "./formats/format";

/** The clues of one crash, gathered. */
export type Draft = Facts & {
  cause?: Cause;
  entries: string[];
  lastEntryNumber?: number;
  listsInnermostFirst?: boolean;
  frames: PrintedFrame[];
  isOpened: boolean;
  mayRepeat?: boolean;
  isClosed: boolean;
  isProven: boolean;
  /** The thread that a debugger says has crashed. */
  thread?: number;
  /** Set while the frames are those of a stack not known to have crashed. */
  isProvisional: boolean;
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
    isProvisional: false,
    ignoresFrames: false,
    lineNumbers: [],
  };
}

export function hasStack(draft: Draft): boolean {
  return draft.frames.length > 0 || draft.lastEntryNumber !== undefined;
}

export function isCrashedStack(draft: Draft, stack: { hasCrashed?: boolean; thread?: number }): boolean {
  return stack.hasCrashed ?? stack.thread === (draft.thread ?? 1);
}

function beginStack(draft: Draft, hasCrashed: boolean): void {
  if (hasCrashed) draft.frames = [];
  draft.ignoresFrames = draft.frames.length > 0;
  if (!draft.ignoresFrames) draft.isProvisional = !hasCrashed;
}

export function addClue(draft: Draft, { clue, index }: PlacedClue): void {
  draft.tool ??= clue.tool;
  draft.signal ??= clue.signal;
  draft.pass ??= clue.pass;
  draft.command = clue.command ?? draft.command;
  for (let line = Math.max(0, index - (clue.linesAbove ?? 0)); line <= index; line++) {
    if (line > (draft.lineNumbers.at(-1) ?? -1)) draft.lineNumbers.push(line);
  }
  switch (clue.type) {
    case "cause":
      if (!draft.cause || (draft.cause.isEcho && !clue.cause.isEcho)) draft.cause = clue.cause;
      break;
    case "opening":
      draft.isOpened = true;
      draft.thread ??= clue.thread;
      draft.mayRepeat ??= clue.mayRepeat;
      break;
    case "entry":
      draft.lastEntryNumber = clue.number ?? (draft.lastEntryNumber ?? 0) + 1;
      draft.listsInnermostFirst = clue.innermostFirst;
      if (clue.text !== null) draft.entries.push(clue.text);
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
    case "stack":
      beginStack(draft, isCrashedStack(draft, clue));
      break;
    case "closing":
      draft.isClosed = true;
      draft.ignoresFrames = false;
      draft.isProven ||= clue.provesCrash;
      break;
    case "preamble":
    case "note":
      break;
  }
}

/** Whether there is enough to call it a crash: a banner alone, or one frame in a sentence, is not. */
export function showsCrash(draft: Draft): boolean {
  const hasDump = draft.lastEntryNumber !== undefined && (draft.isOpened || draft.entries.length > 0);
  return Boolean(draft.cause) || draft.isProven || hasDump || draft.frames.length > (draft.isOpened ? 0 : 1);
}
