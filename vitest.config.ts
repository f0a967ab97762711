import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{app,components,lib}/**/*.test.{ts,tsx}"],
    globalSetup: "lib/db/testing/template.ts",
    maxWorkers: 2,
    // Generous, since they only guard against a hang: speed is measured in bench/.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
