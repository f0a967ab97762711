import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "./scripts/find-chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/global-setup.ts",
  workers: 2,
  fullyParallel: true,
  projects: [
    { name: "stories", testIgnore: "faults.spec.ts" },
    // They kill processes and wait for recovery, which is slow, so only .ci/run plays them.
    { name: "faults", testMatch: "faults.spec.ts" },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 600_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS }, actionTimeout: 30_000 },
});
