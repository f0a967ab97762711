import { expect, test } from "vitest";
import { readSettings } from "./settings";

test("an empty variable counts as unset", () => {
  expect(readSettings({ DATABASE_URL: "", CRASHDEX_LOOKUPS_PER_MINUTE: "" })).toMatchObject({
    CRASHDEX_LOOKUPS_PER_MINUTE: 600,
    CRASHDEX_TRUST_PROXY: false,
  });
});

test("every wrong setting is named, and its value is not", () => {
  const read = () =>
    readSettings({ DATABASE_URL: "mysql://user:secret@localhost/db", CRASHDEX_SYNC_MINUTES: "soon" });
  expect(read).toThrow(/DATABASE_URL: .*CRASHDEX_SYNC_MINUTES: /);
  expect(read).not.toThrow(/secret/);
});

test("half of GitHub sign-in is refused", () => {
  expect(() => readSettings({ CRASHDEX_GITHUB_CLIENT_ID: "id" })).toThrow("CRASHDEX_GITHUB_CLIENT_SECRET");
});
