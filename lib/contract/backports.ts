import { z } from "zod";
import { EXPORT_FORMATS } from "./search";

export const backportsRequestSchema = z.object({
  target: z
    .string()
    .trim()
    .min(1)
    .max(500)
    .describe("A release line such as 19.1.x, a branch, a tag or a commit"),
  q: z.string().default("").describe("Only the fixes of the reports that this search finds"),
  repo: z
    .string()
    .trim()
    .max(500)
    .optional()
    .describe("owner/name. By default, the first that has the target."),
  format: z.enum(EXPORT_FORMATS).optional().describe("Sends the list as a file"),
});

const missingFixSchema = z.object({
  ref: z.string().describe("The commit on main, or else its pull request or review"),
  subject: z.string().nullable(),
  date: z.string().nullable(),
  reports: z.array(z.string()).describe("The keys of the reports that it fixes"),
  affected: z.boolean().nullable().describe("Whether the target has the crash. Null if that is unknown."),
  reason: z.string().nullable().describe("What shows `affected`"),
  request: z.enum(["requested", "failed"]).nullable().describe("A backport to this line that has not landed"),
  backportedTo: z.array(z.string()),
  command: z.string().nullable(),
});

export const backportsSchema = z.object({
  checked: z.string().describe("The branch, tag or commit that the target was taken for"),
  repo: z.string(),
  summary: z.string().describe("What was checked, and the result, in a sentence"),
  fixesChecked: z.int().describe("At 0, an empty list says nothing"),
  notes: z.array(z.string()).describe("What the list cannot tell, and how the query was understood"),
  fixes: z
    .array(missingFixSchema)
    .describe("Affected first, then unknown, then not affected; each oldest first"),
  notChecked: z
    .array(missingFixSchema.pick({ ref: true, reports: true }))
    .describe("Fixes that the target may or may not have"),
});

export type BackportsRequest = z.infer<typeof backportsRequestSchema>;
export type BackportsJson = z.infer<typeof backportsSchema>;
export type MissingFixJson = z.infer<typeof missingFixSchema>;
