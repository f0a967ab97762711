import type { SourceDefinition } from "@/lib/sources/definition";
import { githubSite } from "@/lib/sources/github/location";

const LLVM = "llvm/llvm-project";

/** The sources that a one-word name stands for. */
export function presetSources(name: string): SourceDefinition[] | null {
  if (name.toLowerCase() !== "llvm") return null;
  return [
    // Labelled crashes make lookups useful soonest. The rest follow, since many crash reports have no such label.
    {
      kind: "github",
      location: LLVM,
      options: { firstLabels: ["crash", "crash-on-valid", "crash-on-invalid", "llvm:crash"] },
    },
    { kind: "git", location: `${githubSite()}/${LLVM}.git`, options: { repo: LLVM } },
  ];
}
