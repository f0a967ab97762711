import { defineConfig } from "@playwright/test";
import { CHROMIUM_FLAGS, findChromium } from "./scripts/find-chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/global-setup.ts",
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 600_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS }, actionTimeout: 30_000 },
});
