import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LIMITS } from "@/lib/model/limits";
import { readOne, readText } from "../testing/read-text";

const url = (number: number) => `https://github.com/example/compiler/issues/${number}`;
const issue = (number: number, fields = {}) => ({
  number,
  url: url(number),
  title: "Crash",
  body: "",
  ...fields,
});
const line = (number: number, fields = {}) => JSON.stringify(issue(number, fields));
const numbers = ({ threads }: Awaited<ReturnType<typeof readText>>) =>
  threads.map(({ key }) => Number(key.split("#")[1]));

describe("gh's JSON", () => {
  it("gives every field", async () => {
    const fields = {
      body: "|  |  |\n| --- | --- |\n| Bugzilla Link | [77](https://llvm.org/bz77) |",
      author: { login: "app/" },
      state: "CLOSED",
      stateReason: "NOT_PLANNED",
      labels: [{ name: "crash" }],
      milestone: { title: "2.0" },
      createdAt: "2024-01-05T10:00:00Z",
      closedAt: "2024-01-06T10:00:00Z",
      comments: [{ author: { login: "triager" }, body: "Seen.", createdAt: "2024-01-07T10:00:00Z" }],
      closedByPullRequestsReferences: [{ url: "https://github.com/example/compiler/pull/9" }],
    };
    expect(await readOne(`[${line(7, fields)}]`)).toMatchObject({
      key: "example/compiler#7",
      aliases: ["bugzilla:bugs.llvm.org/77"],
      state: "closed",
      stateReason: "not-planned",
      labels: ["crash"],
      milestone: "2.0",
      createdAt: "2024-01-05T10:00:00.000Z",
      updatedAt: null,
      posts: [{ author: null }, { author: "triager", body: "Seen." }],
      events: [{ type: "pull-request-mention", pullRequest: { key: "example/compiler#9" }, closes: true }],
    });
  });

  it("leaves unknown what was not asked for", async () => {
    const thread = await readOne(line(1, { closedAt: "0001-01-01T00:00:00Z" }));
    expect(thread).toMatchObject({
      state: null,
      labels: null,
      closedAt: null,
      updatedAt: null,
      lacksComments: true,
    });
  });

  it("needs --repo only where there is no url", async () => {
    const bare = line(3, { url: undefined });
    expect((await readText(bare)).failures).toEqual([expect.stringContaining("Pass --repo")]);
    expect((await readOne(bare, { repo: "other/tool" })).key).toBe("other/tool#3");
    expect((await readOne(line(3), { repo: "other/tool" })).key).toBe("example/compiler#3");
  });

  it("reads the same issues in any layout, however the bytes are cut", async () => {
    const body = fc.oneof(
      fc.string({ unit: "grapheme" }),
      fc.string({ unit: fc.constantFrom(...'{}[]"\\\n,') }),
    );
    const layout = fc.constantFrom<(all: object[]) => string>(
      (all) => JSON.stringify(all),
      (all) => JSON.stringify(all, null, 2).replaceAll("\n", "\r\n"),
      (all) => all.map((one) => JSON.stringify(one)).join("\n"),
      (all) => all.map((one) => JSON.stringify([one])).join(""),
      (all) => `\`\`\`json\n${JSON.stringify(all, null, 1)}\n\`\`\`\n`,
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(body, { minLength: 1 }),
        layout,
        fc.integer({ min: 1, max: 40 }),
        async (bodies, write, chunkSize) => {
          const read = await readText(write(bodies.map((text, index) => issue(index + 1, { body: text }))), {
            chunkSize,
          });
          expect(read.failures).toEqual([]);
          expect(read.threads.map(({ posts }) => posts[0]?.body)).toEqual(bodies);
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });

  it("loses only the line that is cut, wherever it is cut", async () => {
    const middle = line(2, { body: 'a "b" \\ {', labels: [{ name: "c" }] });
    for (let length = 1; length < middle.length; length++) {
      const read = await readText([line(1), middle.slice(0, length), line(3)].join("\n"));
      expect(numbers(read)).toEqual([1, 3]);
      expect(read.failures).toEqual([expect.stringContaining("input, item 2 (line 2): Not valid JSON")]);
    }
  });

  it("names a wrong field and an oversized item, and goes on", async () => {
    const huge = line(3, { body: "x".repeat(LIMITS.threadBytes) });
    const read = await readText(`[${[line(1, { state: "DONE" }), line(2), huge, line(4)].join()}]`);
    expect(numbers(read)).toEqual([2, 4]);
    expect(read.failures).toEqual([
      expect.stringMatching(/item 1 .*Not a GitHub issue: state/),
      expect.stringMatching(/item 3 .*25 MB limit/),
    ]);
  });

  it("takes an empty list as nothing to do", async () => {
    expect((await readText("[]\n")).items).toEqual([]);
  });
});

describe("saved REST replies", () => {
  const rest = {
    html_url: url(5),
    title: "Crash",
    user: null,
    body: null,
    state: "open",
    labels: ["bug"],
    comments: 2,
  };
  const comment = (day: number) => ({
    html_url: `${url(5)}#issuecomment-${day}`,
    issue_url: "https://api.github.com/repos/example/compiler/issues/5",
    body: `Day ${day}`,
    created_at: `2024-01-0${day}T00:00:00Z`,
  });

  it("joins comments to their issue, in order and once each", async () => {
    const thread = await readOne(JSON.stringify([comment(2), rest, comment(1), comment(2)]));
    expect(thread.posts.map(({ body }) => body)).toEqual(["", "Day 1", "Day 2"]);
    expect(thread).toMatchObject({ key: "example/compiler#5", state: "open", labels: ["bug"] });
    expect(thread.lacksComments).toBeUndefined();
  });

  it("marks comments that stop short of the issue's count", async () => {
    const withCount = (comments: number) =>
      readOne(JSON.stringify([{ ...rest, comments }, comment(1), comment(2)]));
    expect((await withCount(3)).mayHaveMoreComments).toBe(true);
    expect((await withCount(2)).mayHaveMoreComments).toBeUndefined();
  });

  it("says which half is missing", async () => {
    expect((await readOne(JSON.stringify(rest))).lacksComments).toBe(true);
    expect((await readText(JSON.stringify([comment(1)]))).failures).toEqual([
      expect.stringContaining("comments on example/compiler#5"),
    ]);
  });

  it("reads a search's reply, without its pull requests", async () => {
    const pull = { ...rest, html_url: "https://github.com/example/compiler/pull/6" };
    expect(numbers(await readText(JSON.stringify({ total_count: 2, items: [pull, rest] })))).toEqual([5]);
  });
});
