import {
  type Crash,
  type Pipeline,
  type PostedCrash,
  readPipelines,
  readReproducers,
  readThreadCrashes,
  type Reproducer,
} from "@/lib/crash";
import type { Thread } from "@/lib/model/thread";
import { SIGNATURE_VERSION, type Signature, signCrash } from "./sign-crash";

/** Raise this with any change to what is derived from a thread, other than to signatures. */
const READING_VERSION = 4;

/** Rows made under a lower version are derived again at the next start. */
export const RULES_VERSION = READING_VERSION + SIGNATURE_VERSION;

export type SignedCrash = PostedCrash & { signature: Signature };

export type Analysis = {
  thread: Thread;
  crashes: SignedCrash[];
  reproducers: Reproducer[];
  pipelines: Pipeline[];
};

export type AnalyzedReport = Analysis & { id: number; slug: string };

export const withSignature = <T extends Crash>(crash: T): T & { signature: Signature } => ({
  ...crash,
  signature: signCrash(crash),
});

export function analyzeThread(thread: Thread): Analysis {
  const crashes = readThreadCrashes(thread);
  return {
    thread,
    crashes: crashes.map(withSignature),
    reproducers: readReproducers(thread, crashes),
    pipelines: readPipelines(thread, crashes),
  };
}
