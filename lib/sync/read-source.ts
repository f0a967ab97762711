import path from "node:path";
import { z } from "zod";
import type { Database } from "@/lib/db/client";
import { readArchive } from "@/lib/sources/archives/read-archive";
import type { SourceDefinition } from "@/lib/sources/definition";
import { updateMirror } from "@/lib/sources/git/clone";
import { connectGithub } from "@/lib/sources/github/client";
import { readRepository } from "@/lib/sources/github/read-repository";
import type { SourceItem } from "@/lib/sources/items";
import { withLinkedReproducers } from "@/lib/sources/linked/with-linked-reproducers";
import type { RemoteOptions } from "@/lib/sources/remote/options";
import { isPublicClone, markedByNetwork } from "@/lib/sources/remote/public-place";
import { clearMirror, mirrorFolder } from "./mirror";
import { refusePrivateSource } from "./private-sources";
import { storedAttachments, storedNumbers } from "./stored";

/** With no token a sync would spend all 60 requests of each hour, and "Ask GitHub" could fetch no timeline. */
const LEFT_FOR_ASKING = 12;

/** The stored refs say where a clone's next sync resumes, so its cursor only notes how the last one could read it. */
export const cloneCursorSchema = z.object({ isPublic: z.boolean() });

/** What changed in a source since `cursor`, with checkpoints to resume from. */
export async function* readSource(
  db: Database,
  source: SourceDefinition,
  cursor: unknown,
  hooks: RemoteOptions,
): AsyncIterable<SourceItem> {
  await refusePrivateSource(source);
  const { kind, location } = source;
  const options = { ...source.options, ...hooks };
  if (kind === "git") return yield* readHistory(source, hooks);
  const items =
    kind === "github"
      ? readRepository(connectGithub({ ...options, spareRequests: LEFT_FOR_ASKING }), location, {
          cursor,
          firstLabels: options.firstLabels,
          knownNumbers: (repo, above) => storedNumbers(db, repo, above),
        })
      : markedByNetwork(new URL(location), readArchive({ kind, base: new URL(location) }, options, cursor));
  yield* options.fetchReproducers
    ? withLinkedReproducers(items, options, (key) => storedAttachments(db, key))
    : items;
}

/** A clone on this machine is its owner's: it is read as it stands, and never fetched into. */
async function* readHistory(
  { location, options }: SourceDefinition,
  hooks: RemoteOptions,
): AsyncIterable<SourceItem> {
  const folder = path.isAbsolute(location) ? location : mirrorFolder(location);
  if (folder !== location) {
    hooks.onProgress?.({ step: "Fetching the history", done: 0, total: null });
    await clearMirror(location, { keep: true });
    await updateMirror(location, folder, hooks.signal, options.branchPattern);
  }
  hooks.onProgress?.({ step: "Reading commits", done: 0, total: null });
  const { repo = null, branchPattern, tagPattern } = options;
  const isPublic = await isPublicClone(location, hooks);
  yield { type: "clone", path: folder, repo, branchPattern, tagPattern, isPublic };
  yield { type: "checkpoint", cursor: { isPublic } satisfies z.infer<typeof cloneCursorSchema> };
}
