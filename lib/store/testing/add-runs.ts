import type { Outcome } from "@/lib/contract/run";
import type { Database } from "@/lib/db/client";
import type { Run } from "@/lib/db/generated/client";

/** Stores one reproducer's runs, with the ids `run-VERSION`, and marks the report unsettled. */
export async function addRuns(
  db: Database,
  slug: string,
  outcomes: Record<string, Outcome>,
  shared: Partial<Run> = {},
): Promise<void> {
  await db.run.createMany({
    data: Object.entries(outcomes).map(([version, outcome]) => ({
      slug,
      id: `run-${version}`,
      toolchain: version,
      toolchainDigest: version,
      version,
      hasAssertions: false,
      reproducer: "a",
      command: "llc repro.ll",
      ending: outcome === "no-crash" ? "exit 0" : "SIGABRT",
      output: "",
      outcome,
      reportedAssertion: false,
      judgedBy: "",
      ...shared,
    })),
  });
  await db.unsettled.createMany({ data: [{ slug }], skipDuplicates: true });
}
