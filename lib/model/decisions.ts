import { z } from "zod";

export const linkKindSchema = z.enum([
  "duplicate-of",
  "related",
  "fixed-by",
  "introduced-by",
  "backport-of",
  "reverts",
]);

export type LinkKind = z.infer<typeof linkKindSchema>;

const key = z.string().trim().min(1).max(1_000);
const ref = z.string().trim().min(1).max(1_000);

export const DECIDED_STATUSES = ["still-crashes", "gone-on-trunk", "needs-reproducer", "wont-fix"] as const;

export type DecidedStatus = (typeof DECIDED_STATUSES)[number];

/** What a maintainer can decide about `report`. This is the stored form: add, and never rename. */
export const actionSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("tag-fix"), report: key, ref }),
  z.object({
    kind: z.literal("tag-backport"),
    report: key,
    fix: ref,
    ref,
    branch: ref.nullable(),
    release: ref.nullable(),
    /** False in every new tag. Tags from before this field also confirmed `fix`, and keep that effect. */
    confirmsFix: z.boolean().optional(),
  }),
  /** Adds a link, or confirms an automatic one. */
  z.object({ kind: z.literal("confirm-link"), report: key, link: linkKindSchema, target: ref }),
  /** Also keeps the suggestion from coming back. */
  z.object({ kind: z.literal("reject-link"), report: key, link: linkKindSchema, target: ref }),
  z.object({ kind: z.literal("set-status"), report: key, status: z.enum(DECIDED_STATUSES) }),
  z.object({ kind: z.literal("workaround"), report: key, text: z.string().trim().min(1).max(10_000) }),
  /** `members` are the other reports that the two groups had at the time. */
  z.object({ kind: z.literal("merge"), report: key, other: key, members: z.array(key).optional() }),
  /** `report` is a different bug from each of `others`: a split names the rest of the group. */
  z.object({
    kind: z.literal("separate"),
    report: key,
    others: z.array(key).min(1),
    /** For each side of a split that would fall apart without the other, one report of each piece. */
    together: z.array(z.array(key)).optional(),
  }),
  /** Names a report and not a signature, so that it outlives a change of signature rules. */
  z.object({ kind: z.literal("mark-broad"), report: key }),
  /** The run says nothing of this bug, as when the reproducer was not the reporter's. `run` is its id. */
  z.object({ kind: z.literal("disown-run"), report: key, run: ref }),
  z.object({ kind: z.literal("delete-report"), report: key }),
]);

export type Action = z.infer<typeof actionSchema>;
