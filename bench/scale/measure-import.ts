import { resultOf, startBuilt } from "@/lib/cli/testing/built-cli";
import { databaseProcess, type TestPlace } from "@/lib/db/testing/place";
import { residentMb, timed } from "../support/measure";

/** Imports a file with the built CLI. Memory is the importer's peak plus the embedded database's. */
export async function measureImport(place: TestPlace, file: string): Promise<{ ms: number; peakMb: number }> {
  const importer = startBuilt(place, ["import", file]);
  let importerMb = 0;
  const watch = setInterval(
    () => (importerMb = Math.max(importerMb, residentMb(importer.pid ?? 0, "peak"))),
    200,
  );
  const { result, ms } = await timed(() => resultOf(importer)).finally(() => clearInterval(watch));
  if (result.status !== 0) throw new Error(result.stderr.slice(0, 2_000));
  return { ms, peakMb: importerMb + (place.DATABASE_URL ? 0 : residentMb(databaseProcess(place), "peak")) };
}
