import { describe, expect, test } from "vitest";
import { readUrl } from "../read-url";
import type { RemoteOptions } from "../remote/options";
import { collect, QUICK } from "../remote/testing/server";
import { isQuery, json, startGithub, TOKEN } from "./testing/fake-github";
import { answerGraphql } from "./testing/graphql";
import { type Entry, type Mention, REPO } from "./testing/model";

const read = (number = 1, options: RemoteOptions = {}) =>
  collect(readUrl(`https://github.com/${REPO}/issues/${number}`, { ...QUICK, ...options }));
const eventsOf = async (options?: RemoteOptions) => (await read(1, options)).threads[0]?.events;

const HASH = "1a".repeat(20);
const fix: Mention = {
  repo: REPO,
  number: 7,
  title: "Guard the cast",
  body: "Fixes #1",
  pull: { state: "MERGED", base: "main", mergeCommit: HASH },
};
const own: Mention = { repo: REPO, number: 1 };
const other: Mention = { repo: REPO, number: 9 };

describe.each([
  ["with a token", TOKEN],
  ["without a token", null],
])("%s", (_, token) => {
  test("an issue has its fields, comments and events", async () => {
    const { model } = await startGithub({ token });
    model.add({
      title: "opt crashes",
      state: "closed",
      reason: "not_planned",
      labels: ["crash"],
      milestone: "2.0",
      timeline: [
        { type: "labeled" },
        { type: "comment", body: "Reduced.", by: "helper[bot]" },
        { type: "mentioned", source: { repo: "acme/frontend", number: 3, title: "Build fails" } },
        { type: "referenced", commit: { repo: "fork/compiler", hash: HASH } },
        { type: "closed", commit: { repo: REPO, hash: HASH } },
        { type: "reopened" },
      ],
    });
    expect((await read()).threads).toMatchObject([
      {
        key: "acme/compiler#1",
        origin: "api",
        title: "opt crashes",
        state: "closed",
        stateReason: "not-planned",
        labels: ["crash"],
        milestone: "2.0",
        createdAt: "2024-01-01T00:00:00.000Z",
        updatedAt: "2024-06-01T00:10:00.000Z",
        posts: [
          { author: "reporter", body: "It crashes." },
          {
            author: "helper[bot]",
            body: "Reduced.",
            url: `https://github.com/${REPO}/issues/1#issuecomment-1`,
          },
        ],
        events: [
          { type: "issue-mention", source: "acme/frontend#3", title: "Build fails", actor: "triager" },
          { type: "commit-mention", repo: "fork/compiler", hash: HASH },
          { type: "closed", commit: { repo: REPO, hash: HASH } },
          { type: "reopened" },
        ],
      },
    ]);
  });

  test("a deleted author and a null body are no failure", async () => {
    const { model } = await startGithub({ token });
    model.add({ by: null, body: undefined, timeline: [{ type: "comment", body: "Same here.", by: null }] });
    expect((await read()).threads[0]?.posts).toMatchObject([
      { author: null, body: "" },
      { body: "Same here." },
    ]);
  });

  test("a thread of several pages is whole and in order", async () => {
    const { model } = await startGithub({ token });
    const bodies = Array.from({ length: 205 }, (_, index) => `Comment ${index}`);
    model.add({ timeline: bodies.map((body) => ({ type: "comment", body })) });
    expect((await read()).threads[0]?.posts.slice(1).map(({ body }) => body)).toEqual(bodies);
  });

  test("a pull request that closes the issue is told from one that mentions it", async () => {
    const { model } = await startGithub({ token });
    const aside: Mention = {
      repo: REPO,
      number: 8,
      body: "See #1. Fixes #11.",
      pull: { state: "OPEN", base: "main" },
    };
    model.add({ closedBy: [fix], timeline: [fix, aside].map((source) => ({ type: "mentioned", source })) });
    expect(await eventsOf()).toMatchObject([
      { type: "pull-request-mention", closes: true, pullRequest: { key: `${REPO}#7`, state: "merged" } },
      { type: "pull-request-mention", closes: false, pullRequest: { key: `${REPO}#8`, state: "open" } },
    ]);
  });

  test("a transferred issue keeps its old key as an alias", async () => {
    const { model } = await startGithub({ token });
    model.transfer(model.add(), "acme/linker", 40);
    expect((await read()).threads).toMatchObject([{ key: "acme/linker#40", aliases: ["acme/compiler#1"] }]);
  });

  test("a deleted issue is gone, and one that never was is a failure", async () => {
    const { model } = await startGithub({ token });
    model.delete(model.add());
    expect((await read()).items).toEqual([{ type: "gone", key: "acme/compiler#1" }]);
    expect((await read(2)).failures).toEqual([expect.stringContaining("GitHub does not have this")]);
  });

  test("a pull request is read as a thread", async () => {
    const { model } = await startGithub({ token });
    model.add({ pull: fix.pull, timeline: [{ type: "comment", body: "Looks good." }] });
    const { threads } = await collect(readUrl(`https://github.com/${REPO}/pull/1/files`));
    expect(threads).toMatchObject([{ key: `${REPO}#1`, posts: [{}, { body: "Looks good." }] }]);
  });
});

test("turning a repository's issues off deletes nothing", async () => {
  const { site } = await startGithub();
  site.intercept = () => json({ message: "Issues are disabled for this repo" }, 410);
  expect((await read()).items).toMatchObject([
    { type: "failure", reason: expect.stringContaining("disabled") },
  ]);
});

test("the closing pull request comes with its merge commit and base branch", async () => {
  const { model } = await startGithub();
  const byHand: Mention = {
    repo: REPO,
    number: 12,
    title: "Backport",
    pull: { state: "OPEN", base: "release/2.x" },
  };
  model.add({ closedBy: [byHand], timeline: [{ type: "closed", pull: fix }] });
  expect(await eventsOf()).toMatchObject([
    {
      type: "closed",
      pullRequest: {
        key: `${REPO}#7`,
        title: "Guard the cast",
        state: "merged",
        mergeCommit: HASH,
        baseBranch: "main",
      },
    },
    {
      type: "pull-request-mention",
      closes: true,
      pullRequest: { key: `${REPO}#12`, baseBranch: "release/2.x" },
    },
  ]);
});

const asDuplicate = { canonical: other, duplicate: own };
const asOriginal = { canonical: own, duplicate: other };

test.each<[string, Entry[], Mention | undefined, string[]]>([
  ["a mark", [{ type: "marked", ...asDuplicate }], other, ["marked-duplicate"]],
  ["closing as a duplicate", [], other, ["marked-duplicate"]],
  [
    "a mark taken back",
    [
      { type: "marked", ...asDuplicate },
      { type: "unmarked", ...asDuplicate },
    ],
    undefined,
    ["marked-duplicate", "unmarked-duplicate"],
  ],
  ["a mark on the original", [{ type: "marked", ...asOriginal }], undefined, ["duplicated-by"]],
  [
    "a mark taken back on the original",
    [
      { type: "marked", ...asOriginal },
      { type: "unmarked", ...asOriginal },
    ],
    undefined,
    [],
  ],
])("duplicates: %s", async (_, timeline, duplicateOf, types) => {
  const { model } = await startGithub();
  model.add({ timeline, duplicateOf });
  expect(await eventsOf()).toMatchObject(types.map((type) => ({ type, target: `${REPO}#9` })));
});

test("a private repository needs the flag, also when an issue was moved into it", async () => {
  const { model } = await startGithub();
  model.privateRepos.add("acme/internal");
  model.transfer(model.add(), "acme/internal", 5);
  expect((await read()).items).toMatchObject([
    { type: "failure", reason: expect.stringContaining("--allow-private") },
  ]);
  expect((await read(1, { allowPrivate: true })).keys).toEqual(["acme/internal#5"]);
});

test.each([
  ["an issue", undefined],
  ["a pull request", fix.pull],
])("what private repositories say of %s is left out", async (_, pull) => {
  const { model } = await startGithub();
  model.privateRepos.add("acme/internal");
  const commit = { repo: "acme/internal", hash: HASH, message: "Unannounced chip" };
  const source = { ...fix, repo: "acme/internal", title: "Unannounced chip" };
  model.add({
    pull,
    closedBy: [source],
    timeline: [
      { type: "mentioned", source },
      { type: "referenced", commit },
      { type: "closed", commit },
    ],
  });
  expect(await eventsOf()).toEqual([{ type: "closed", actor: "triager", at: "2024-01-01T00:00:00.000Z" }]);
  expect(await eventsOf({ allowPrivate: true })).toHaveLength(3);
});

test("an event that the token may not see costs only itself", async () => {
  const { model, site } = await startGithub();
  model.add({ timeline: [{ type: "mentioned", source: other }, { type: "reopened" }] });
  site.intercept = async (asked) => {
    if (!isQuery("Issue")(asked)) return;
    const { data } = JSON.parse(JSON.stringify(await answerGraphql(model, asked.body)));
    data.repository.issue.timelineItems.nodes[0] = null;
    const path = ["repository", "issue", "timelineItems", "nodes", 0, "source"];
    return json({ data, errors: [{ type: "FORBIDDEN", message: "Protected by SAML enforcement.", path }] });
  };
  expect(await eventsOf()).toMatchObject([{ type: "reopened" }]);
});

test("GitHub Enterprise is read by its own addresses", async () => {
  const { model, site } = await startGithub({ enterprise: true });
  model.add();
  expect((await collect(readUrl(`${site.origin}/${REPO}/issues/1#issuecomment-3`))).keys).toEqual([
    `${REPO}#1`,
  ]);
  expect(site.takePaths()).toContain("/api/graphql");
});
