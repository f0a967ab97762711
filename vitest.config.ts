import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const tests = ["app", "components", "lib"]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => `${folder}/${file}`),
  )
  .filter((file) => /\.test\.tsx?$/.test(file));

/** These run a second time in CI, on a real PostgreSQL. */
const databaseTests = tests.filter((file) =>
  /\b(useTestDatabase|useCli|createPlace)\(/.test(readFileSync(file, "utf8")),
);

/** These kill and restart processes, which is slow, so only .ci/run plays them. */
const faultTests = ["lib/db/embedded/launch.test.ts"];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: tests.filter((file) => ![...databaseTests, ...faultTests].includes(file)),
        },
      },
      { extends: true, test: { name: "database", include: databaseTests } },
      { extends: true, test: { name: "faults", include: faultTests } },
    ],
    globalSetup: ["lib/db/testing/template.ts", "lib/cli/testing/bundle.ts"],
    setupFiles: ["lib/db/testing/reset-worker.ts"],
    maxWorkers: 2,
    // Files in one worker share their modules and one embedded database, which halves the run.
    isolate: false,
    // Generous, since they only guard against a hang: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
