import { readCrashes } from "@/lib/crash";
import { groupBy } from "@/lib/model/group-by";
import { signCrash, type Signed } from "@/lib/signature";
import { profileOf, type Profile } from "./profile";

export type PastedCrash = { crash: Signed; profile: Profile; count: number };

/** All that a lookup needs of a text. It is plain data, so another thread can make it. */
export type Paste = { crashes: PastedCrash[]; crashesCut: number };

/** Bounds the work that one paste can ask for. */
const MOST_CRASHES = 20;

// ==> run/a.log <==   as `tail` and the paste box head each of several files. One's version is not another's.
const FILE_HEADING = /^==> .{1,1000} <==\r?$/m;

/** The different crashes in a log or a whole report, each with how often it is shown. */
export function readPaste(text: string): Paste {
  const signed = text
    .split(FILE_HEADING)
    .flatMap((log) => readCrashes(log))
    .map((crash) => ({ ...crash, signature: signCrash(crash) }));
  // Another build may get another answer, so it is no repeat.
  const different = groupBy(signed, ({ signature, pass, build }) =>
    JSON.stringify([signature.hash, pass, build]),
  );
  const crashes = [...different.values()]
    .slice(0, MOST_CRASHES)
    .flatMap((copies) =>
      copies.slice(0, 1).map((crash) => ({ crash, profile: profileOf(crash, null), count: copies.length })),
    );
  return { crashes, crashesCut: different.size - crashes.length };
}
