import type { Thread } from "@/lib/model/thread";
import { aesLogForAndroid } from "./captured/aarch64";
import { ONE_BUG } from "./one-bug";
import { OTHER_BUGS } from "./other-bugs";

/** A log that is in no example, of a bug that is. */
export const examplePaste = aesLogForAndroid;

export function exampleThreads(): Thread[] {
  return [...ONE_BUG, ...OTHER_BUGS];
}
