import { useTestDatabase } from "@/lib/db/testing/database";
import { runBuilt, type RunOptions } from "./built-cli";

/** The real CLI, on a database that the test can read as `db`. */
export function useCli(options?: Parameters<typeof useTestDatabase>[0]) {
  const { db, place } = useTestDatabase(options);
  return { db, place, run: (args: string[], runOptions?: RunOptions) => runBuilt(place, args, runOptions) };
}
