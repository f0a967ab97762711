import { z } from "zod";

export const reasonSchema = z.string().trim().max(2_000).nullish();

export const fixRequestSchema = z.object({
  report: z.string().trim().min(1).max(1_000).describe("A report's key, or an issue's URL"),
  ref: z.string().trim().min(1).max(1_000).describe("A hash, a commit or pull request URL, #N or D123456"),
  reason: reasonSchema.describe("Shown beside the decision"),
});

export type FixRequest = z.infer<typeof fixRequestSchema>;
