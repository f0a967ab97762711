import { type Crash, readCrashes, readReproducers, type Reproducer } from "@/lib/crash";
import type { Thread } from "@/lib/model/thread";
import { groupBy } from "@/lib/model/group-by";
import { signCrash, type Signed } from "@/lib/signature";
import { nameCrash } from "./identity";
import { profileOf, type Profile } from "./profile";

export type PastedCrash = { crash: Signed; profile: Profile; count: number };

/** All that a lookup needs of a text. It is plain data, so another thread can make it. */
export type Paste = { crashes: PastedCrash[]; crashesCut: number };

/** Bounds the work that one paste can ask for. */
const MOST_CRASHES = 20;

/** A longer text is a build's log, and no report with its input. */
const LONGEST_REPORT = 200_000;

export type Shown = { crashes: Crash[]; reproducers: Reproducer[] };

/** A paste may be a whole report, with the input that crashed. */
export function readShown(text: string): Shown {
  const crashes = readCrashes(text).map((crash) => ({ ...crash, post: 0 }));
  if (crashes.length === 0 || text.length > LONGEST_REPORT) return { crashes, reproducers: [] };
  const posts = [{ author: null, createdAt: null, url: null, body: text }];
  return { crashes, reproducers: readReproducers({ posts } as Thread, crashes) };
}

// ==> run/a.log <==   as `tail` and the paste box head each of several files. One's version is not another's.
const FILE_HEADING = /^==> .{1,1000} <==\r?$/m;

/** The different crashes in a log or a whole report, each with how often it is shown. */
export function readPaste(text: string): Paste {
  const shown = text
    .split(FILE_HEADING)
    .map(readShown)
    .flatMap(({ crashes, reproducers }) =>
      crashes.map((crash) => ({ crash: { ...crash, signature: signCrash(crash) }, reproducers })),
    );
  // Another build may get another answer, so it is no repeat.
  const different = groupBy(shown, ({ crash }) =>
    JSON.stringify([crash.signature.hash, nameCrash(crash).identity, crash.pass, crash.build]),
  );
  const crashes = [...different.values()].slice(0, MOST_CRASHES).flatMap((copies) =>
    copies.slice(0, 1).map(({ crash, reproducers }) => ({
      crash,
      profile: profileOf(crash, null, reproducers),
      count: copies.length,
    })),
  );
  return { crashes, crashesCut: different.size - crashes.length };
}
