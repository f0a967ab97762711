import { expect, test } from "vitest";
import { readCrashes } from "../read-crashes";
import { describeCrash, fixture, FIXTURE_NAMES } from "../testing/fixtures";

// `npx vitest run lib/crash -u` rewrites the golden files.
test.each(FIXTURE_NAMES)("%s", async (name) => {
  const crashes = readCrashes(fixture(name));
  expect(crashes).toHaveLength(name.startsWith("no-crash") ? 0 : 1);
  await expect(crashes.map(describeCrash).join("\n") || "no crash\n").toMatchFileSnapshot(
    `../fixtures/${name}.golden`,
  );
});
