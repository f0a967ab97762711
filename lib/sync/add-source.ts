import { isDeepStrictEqual } from "node:util";
import { type Database, Prisma } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import type { SourceDefinition, SourceKind, SourceOptions } from "@/lib/sources/definition";
import { listSources, type SourceView } from "@/lib/store/list-sources";
import { checkSource } from "./check-source";
import { locate } from "./locate";
import { type SourceRequest, sourceRequestSchema } from "./source-request";

type Setting = Exclude<keyof SourceRequest, "location">;

const TRACKERS: SourceKind[] = ["github", "pipermail", "hyperkitty", "public-inbox"];
const SETTINGS: Record<Setting, { kinds: SourceKind[]; misuse: string }> = {
  labels: { kinds: ["github"], misuse: "Only a GitHub repository has labels." },
  allowPrivate: { kinds: ["github"], misuse: "Only a GitHub repository can be allowed as private." },
  since: { kinds: TRACKERS, misuse: "Git history is read whole, so it takes no date." },
  fetchReproducers: { kinds: TRACKERS, misuse: "Git history has no linked reproducers." },
  repo: { kinds: ["git"], misuse: "Only git history needs to be told its repository." },
  branchPattern: { kinds: ["git"], misuse: "Only git history has release branches." },
  tagPattern: { kinds: ["git"], misuse: "Only git history has release tags." },
};

/** `notes` are for the operator: how long the first sync takes, and what could not be checked. */
type AddedSources = { sources: SourceView[]; notes: string[] };

/** Adds a source, or the sources of a preset. Adding one again with other settings reads it afresh with those. */
export async function addSource(db: Database, request: SourceRequest): Promise<AddedSources> {
  const definitions = await define(request);
  const notes: string[] = [];
  for (const definition of definitions) notes.push(...(await checkSource(definition)));

  const ids: number[] = [];
  for (const { kind, location, options } of definitions) {
    const where = { kind_location: { kind, location } };
    const before = await db.source.findUnique({ where });
    // Taking the lease away ends a sync that still runs with the old settings.
    const afresh = {
      options,
      cursor: Prisma.DbNull,
      run: Prisma.DbNull,
      startedAt: null,
      endedAt: null,
      syncedAt: null,
      leaseHolder: null,
    };
    const update = isDeepStrictEqual(before?.options, options) ? {} : afresh;
    ids.push((await db.source.upsert({ where, create: { kind, location, options }, update })).id);
  }
  return { sources: (await listSources(db)).filter(({ id }) => ids.includes(id)), notes };
}

async function define(request: SourceRequest): Promise<SourceDefinition[]> {
  const parsed = sourceRequestSchema.safeParse(request);
  if (!parsed.success) {
    const problems = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
    throw new CrashdexError("invalid-input", problems.join("; "));
  }
  const { location, ...given } = parsed.data;
  const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  const names = (Object.keys(given) as Setting[]).filter((name) => isSet(given[name]));
  const definitions = await locate(
    location,
    names.some((name) => SETTINGS[name].kinds.includes("git")),
  );

  const misused = names.find((name) => !definitions.some(({ kind }) => SETTINGS[name].kinds.includes(kind)));
  if (misused) throw new CrashdexError("invalid-input", SETTINGS[misused].misuse);
  return definitions.map((definition) => {
    const own = names.filter((name) => SETTINGS[name].kinds.includes(definition.kind));
    const options: SourceOptions = Object.fromEntries(own.map((name) => [name, given[name]]));
    return { ...definition, options: { ...definition.options, ...options } };
  });
}
