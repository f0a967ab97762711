import path from "node:path";
import { resultOf, startBuilt } from "@/lib/cli/testing/built-cli";
import { databaseProcess, type TestPlace } from "@/lib/db/testing/place";
import { type ReportRange, writeReports } from "../support/made-up-reports";
import { type Figure, residentMb, timed } from "../support/measure";

export type ImportCost = { ms: number; peakMb: number };

export function writeImport(place: TestPlace, range: ReportRange): Promise<string> {
  return writeReports(path.join(place.CRASHDEX_DATA, "reports.jsonl"), range);
}

/** Imports a file with the built CLI. Memory is the importer's peak plus the embedded database's. */
export async function measureImport(place: TestPlace, file: string): Promise<ImportCost> {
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

/** `costs` are those of one import after another, each of `reportsEach` reports. */
export function judgeImports(costs: ImportCost[], reportsEach: number, plainMsEach: number): Figure[] {
  const rate = (1_000 * reportsEach * costs.length) / costs.reduce((sum, { ms }) => sum + ms, 0);
  const plainRate = 1_000 / plainMsEach;
  const peaks = costs.map(({ peakMb }) => peakMb);
  const [firstPeak = NaN, peak] = [peaks[0], Math.max(...peaks)];
  return [
    {
      name: "Import",
      value: `${rate.toFixed(0)}/s, ${(rate / plainRate).toFixed(2)}x ${plainRate.toFixed(0)}/s`,
      target: "0.5x plain inserts",
      isMet: rate >= plainRate / 2,
    },
    {
      name: "Import's peak memory, with the database",
      value: `${peak.toFixed(0)} MB, ${firstPeak.toFixed(0)} MB`,
      target: "2x a tenth",
      isMet: peak <= 2 * firstPeak,
    },
  ];
}
