import { z } from "zod";

export const linkKindSchema = z.enum([
  "duplicate-of",
  "related",
  "fixed-by",
  "introduced-by",
  "backport-of",
  "reverts",
]);

export const linkSchema = z.object({
  kind: linkKindSchema,
  target: z.string(),
  status: z.enum(["confirmed", "suggested"]),
});

export const fixSchema = z.object({
  ref: z.string().describe("A commit hash, owner/repo#N or D123456"),
  status: z.enum(["confirmed", "suggested", "reverted"]),
  release: z.string().nullable(),
  backports: z
    .array(z.object({ ref: z.string(), branch: z.string().nullable(), release: z.string().nullable() }))
    .describe("Only those that landed"),
});

export type LinkKind = z.infer<typeof linkKindSchema>;
export type LinkJson = z.infer<typeof linkSchema>;
export type FixJson = z.infer<typeof fixSchema>;
