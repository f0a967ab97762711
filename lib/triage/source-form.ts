import { z } from "zod";
import { parseGithubLocation } from "@/lib/sources/github/location";
import { presetSources } from "@/lib/sync/presets";
import type { SourceRequest } from "@/lib/sync/source-request";

/** Paths, and addresses that would use the server's own keys, are for the operator's command line. */
function isRemote(location: string): boolean {
  return /^https?:\/\//i.test(location) || Boolean(presetSources(location) ?? parseGithubLocation(location));
}

const optionalText = z.string().nullish();

export const sourceFormSchema = z
  .object({
    location: z.string().trim().refine(isRemote, "give llvm, owner/repo or a web address"),
    labels: optionalText,
    since: optionalText,
    repo: optionalText,
    allowPrivate: z.literal("on").optional(),
    fetchReproducers: z.literal("on").optional(),
  })
  .transform((form): SourceRequest => ({
    location: form.location,
    labels: form.labels?.split(",").filter((label) => label.trim()),
    since: form.since ?? undefined,
    repo: form.repo?.trim(),
    allowPrivate: form.allowPrivate === "on",
    fetchReproducers: form.fetchReproducers === "on",
  }));

export const sourceIdSchema = z.object({ id: z.int32() });
