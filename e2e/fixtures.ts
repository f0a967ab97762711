import { test as base } from "@playwright/test";
import { runBuilt, type RunOptions, serveBuilt } from "@/lib/cli/testing/built-cli";
import { createPlace, removePlace } from "@/lib/db/testing/place";

export { expect } from "@playwright/test";

async function start(serverEnv: Record<string, string>) {
  const place = await createPlace();
  const server = await serveBuilt(place, serverEnv);
  const run = (args: string[], options?: RunOptions) => runBuilt(place, args, options);
  return {
    ...server,
    place,
    run,
    /** Imports issues in the form of `gh issue list --json`. */
    async importIssues(issues: object[]) {
      const { status, stderr } = await run(["import", "-"], { input: JSON.stringify(issues) });
      if (status !== 0) throw new Error(stderr);
    },
  };
}

export type Crashdex = Awaited<ReturnType<typeof start>>;

/** Each test has the built server to itself, on an empty database. */
export const test = base.extend<{ crashdex: Crashdex; serverEnv: Record<string, string> }>({
  serverEnv: [{}, { option: true }],
  crashdex: async ({ serverEnv }, provide) => {
    const crashdex = await start(serverEnv);
    await provide(crashdex);
    await crashdex.stop();
    await removePlace(crashdex.place);
  },
  baseURL: ({ crashdex }, provide) => provide(crashdex.url),
});
