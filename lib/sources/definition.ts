import { z } from "zod";

const SOURCE_KINDS = ["github", "pipermail", "hyperkitty", "public-inbox", "git"] as const;
export type SourceKind = (typeof SOURCE_KINDS)[number];

/** The stored form: add optional fields only. */
const sourceOptionsSchema = z.object({
  since: z.iso.datetime().optional(),
  labels: z.array(z.string()).optional(),
  /** Issues with these labels are read before the rest. */
  firstLabels: z.array(z.string()).optional(),
  allowPrivate: z.boolean().optional(),
  fetchReproducers: z.boolean().optional(),
  /** The `owner/repo` whose issues a clone's commits refer to. */
  repo: z.string().optional(),
  branchPattern: z.string().optional(),
  tagPattern: z.string().optional(),
});
export type SourceOptions = z.infer<typeof sourceOptionsSchema>;

/** What one sync did, or has done so far. */
export const syncRunSchema = z.object({
  added: z.number().default(0),
  updated: z.number().default(0),
  unchanged: z.number().default(0),
  failed: z.number().default(0),
  /** The items that failed. Only the first few are stored. */
  failures: z.array(z.object({ name: z.string(), reason: z.string() })).default([]),
  /** What stopped it before the end. */
  error: z.string().nullable().default(null),
  progress: z
    .object({
      step: z.string(),
      done: z.number(),
      total: z.number().nullable(),
      secondsLeft: z.number().nullable(),
    })
    .nullable()
    .default(null),
  /** Why it is waiting, and for how long. */
  waiting: z.string().nullable().default(null),
});
export type SyncRun = z.infer<typeof syncRunSchema>;

export type SourceDefinition = { kind: SourceKind; location: string; options: SourceOptions };

export function definitionOf(row: { kind: string; location: string; options: unknown }): SourceDefinition {
  return {
    kind: z.enum(SOURCE_KINDS).parse(row.kind),
    location: row.location,
    options: sourceOptionsSchema.parse(row.options),
  };
}

export type SourceState =
  "new" | "queued" | "syncing" | "interrupted" | "failed" | "partial" | "stale" | "current";
