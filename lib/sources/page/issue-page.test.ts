import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { readOne, readText } from "../testing/read-text";

const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}.txt`, import.meta.url), "utf8");
const day = (date: string) => `${date}T00:00:00.000Z`;

it("reads the layout until 2024", async () => {
  expect(await readOne(fixture("until-2024"))).toMatchObject({
    key: "example/compiler#12",
    origin: "page",
    title: "Crash in f",
    state: "closed",
    stateReason: "completed",
    labels: ["backend:X86", "crash", "good first issue", "llvm:codegen"],
    milestone: "2.0 Release",
    closedAt: day("2024-01-08"),
    posts: [
      {
        author: "reporter",
        createdAt: day("2024-01-05"),
        body: "Like https://github.com/other/tool/issues/12, see PR#4.\n\nLabels\nare missing from the IR.",
      },
      { author: "triager", createdAt: null, body: "@reporter Which version?" },
      { author: "release-bot", createdAt: null, body: "/pull-request release-bot/compiler#2" },
    ],
    events: [
      {
        type: "pull-request-mention",
        pullRequest: { key: "example/compiler#13", state: "merged" },
        closes: false,
      },
      { type: "issue-mention", source: "other/tool#3", title: "Crash in g", at: day("2024-01-06") },
      {
        type: "commit-mention",
        repo: "release-bot/compiler",
        hash: "1a2b3c4",
        message:
          "Fix the crash in f, which happened whenever the argument was a vector\n\nFixes example/compiler#12.",
      },
      { type: "pull-request-mention", pullRequest: { key: "release-bot/compiler#2", state: "merged" } },
      { type: "closed", actor: "fixer", commit: { repo: "example/compiler", hash: "5d6e7f8" } },
      {
        type: "pull-request-mention",
        pullRequest: { key: "example/compiler#13", state: "merged" },
        closes: true,
      },
    ],
  });
});

it("reads the layout since 2025", async () => {
  expect(await readOne(fixture("since-2025"))).toMatchObject({
    key: "example/compiler#12",
    title: "Crash in f",
    state: "closed",
    stateReason: "duplicate",
    labels: ["crash", "good first issue"],
    milestone: null,
    posts: [
      { author: "reporter", createdAt: day("2025-01-05"), body: "It fails." },
      { author: "triager", createdAt: day("2025-01-06"), body: "Seen before." },
    ],
    events: [
      { type: "issue-mention", source: "example/compiler#13" },
      { type: "marked-duplicate", target: "example/compiler#7" },
      { type: "closed", at: day("2025-01-07") },
    ],
  });
});

it("asks for --repo when only a post's link names a repository", async () => {
  const page = fixture("until-2024").replace("Fixes example#12.", "");
  expect((await readText(page)).failures).toEqual([expect.stringContaining("Pass --repo OWNER/NAME")]);
  expect((await readOne(page, { repo: "given/name" })).key).toBe("given/name#12");
});

it.each([
  "https://github.com/example/compiler/issues/12\n",
  "Crash in f · Issue #12 · example/compiler\n",
  "example\n/\ncompiler\nPublic\n",
])("takes the repository from %j, over --repo", async (top) => {
  const page = `${top}Crash in f #12\nOpen\nreporter commented on 5 Jan 2024\nIt fails.`;
  expect(await readOne(page, { repo: "given/name" })).toMatchObject({
    key: "example/compiler#12",
    title: "Crash in f",
    state: "open",
    createdAt: day("2024-01-05"),
  });
});

it("takes the header's fix as the closing one when the timeline's entry is lost", async () => {
  const { events } = await readOne(fixture("until-2024").replace(/.*closed this.*\n/, ""));
  expect(events.at(-1)).toMatchObject({
    type: "closed",
    pullRequest: { key: "example/compiler#13", state: "merged" },
  });
});
