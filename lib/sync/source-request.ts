import { z } from "zod";

const pattern = z.string().trim().min(1).max(200);

/** A day, or a time with its zone. */
export const sinceSchema = z
  .union([z.iso.date(), z.iso.datetime({ offset: true })], { error: "expected a date such as 2024-01-31" })
  .transform((date) => new Date(date).toISOString());

export const sourceRequestSchema = z.object({
  location: z.string().trim().min(1).max(1000),
  labels: z.array(pattern).max(50).optional(),
  since: sinceSchema.optional(),
  allowPrivate: z.boolean().optional(),
  fetchReproducers: z.boolean().optional(),
  repo: z
    .string()
    .regex(/^[\w.-]+\/[\w.-]+$/, "expected OWNER/NAME")
    .optional(),
  branchPattern: pattern.optional(),
  tagPattern: pattern.optional(),
});
export type SourceRequest = z.input<typeof sourceRequestSchema>;
