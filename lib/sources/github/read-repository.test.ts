import { describe, expect, test } from "vitest";
import { DAY_MS, type Progress, type RemoteOptions } from "../remote/options";
import { collect, QUICK, times } from "../remote/testing/server";
import { connectGithub } from "./client";
import { readRepository, type RepositorySync } from "./read-repository";
import { isQuery, json, startGithub, TOKEN } from "./testing/fake-github";
import { REPO } from "./testing/model";

const read = (sync: RepositorySync = {}, options: RemoteOptions = {}) =>
  collect(readRepository(connectGithub({ ...QUICK, ...options }), REPO, sync));
const keys = (...numbers: number[]) => numbers.map((number) => `${REPO}#${number}`);
const knowing = (...numbers: number[]) => ({
  knownNumbers: (_: string, above: number) => Promise.resolve(numbers.filter((number) => number > above)),
});

/** The cursor as it would be once a day has passed since all numbers were listed. */
function aDayLater(cursor: unknown) {
  const { census, ...rest } = cursor as { census: { listedAt: string | null } };
  const listedAt = census.listedAt && new Date(Date.parse(census.listedAt) - DAY_MS - 1).toISOString();
  return { ...rest, census: { ...census, listedAt } };
}

describe.each([
  ["with a token", TOKEN],
  ["without a token", null],
])("%s", (_, token) => {
  test("every issue is read once, open or closed, the newest first, and no pull request", async () => {
    const { model } = await startGithub({ token });
    const issues = [model.add({ state: "closed" }), ...model.addMany(120)];
    model.add({ pull: { state: "OPEN", base: "main" } });
    expect((await read()).keys).toEqual(keys(...issues.map(({ number }) => number).reverse()));
  });

  test("labels mean any of them, and since bounds the first read", async () => {
    const { model } = await startGithub({ token });
    model.add({ labels: ["crash"] });
    const since = model.tick();
    for (const labels of [["crash"], ["hang"], ["crash", "hang"], ["docs"]]) model.add({ labels });
    expect((await read({}, { labels: ["crash", "hang"], since })).keys).toEqual(keys(4, 2, 3));
  });

  test("crash labels come first, and then the rest", async () => {
    const { model } = await startGithub({ token });
    for (const labels of [["crash"], [], ["crash-on-valid"], ["docs"]]) model.add({ labels });
    expect((await read({ firstLabels: ["crash", "crash-on-valid"] })).keys).toEqual(keys(1, 3, 4, 2));
  });

  test("a later read has only what changed", async () => {
    const { model } = await startGithub({ token });
    const old = model.add();
    model.addMany(3);
    const { cursor } = await read();
    expect((await read({ cursor })).keys).toEqual([]);
    model.edit(old, { title: "Edited" });
    model.add();
    expect((await read({ cursor })).titles).toEqual(["Issue 5", "Edited"]);
  });

  test("a read that resumes from a checkpoint has exactly the rest", async () => {
    const { model } = await startGithub({ token });
    model.addMany(55, { labels: ["crash"] });
    model.addMany(55);
    const sync = { firstLabels: ["crash"] };
    const whole = await read(sync);
    const checkpoints = whole.items.flatMap((item, index) =>
      item.type === "checkpoint" ? { index, cursor: item.cursor } : [],
    );
    for (const { index, cursor } of checkpoints.filter((_, nth) => token || nth % 18 === 0)) {
      const before = whole.items
        .slice(0, index)
        .flatMap((item) => (item.type === "thread" ? item.thread.key : []));
      expect([...before, ...(await read({ ...sync, cursor })).keys]).toEqual(whole.keys);
    }
  });

  test("issues edited or deleted in mid-sync hide no other, and the edits are read", async () => {
    const { model, site } = await startGithub({ token });
    const unread = model.add();
    model.addMany(108);
    const [deleted, alreadyRead] = [model.add(), model.add()];
    site.intercept = ({ url, body }) => {
      if (!url.searchParams.has("after") && !body.includes('"after":"')) return;
      site.intercept = undefined;
      for (const issue of [unread, alreadyRead]) model.edit(issue, { title: "Edited" });
      model.delete(deleted);
    };
    const first = await read();
    const titles = new Map(
      [...first.threads, ...(await read({ cursor: first.cursor })).threads].map((t) => [t.key, t.title]),
    );
    expect(titles.size).toBe(111);
    expect(keys(1, 111).map((key) => titles.get(key))).toEqual(["Edited", "Edited"]);
  });

  test("issues that were deleted or transferred since the last sync are found", async () => {
    const { model } = await startGithub({ token });
    const [deleted, moved, hidden] = [model.add(), model.add(), model.add()];
    model.addMany(120);
    const { cursor } = await read(knowing());
    model.delete(deleted);
    model.transfer(moved, "acme/linker", 40);
    model.privateRepos.add("acme/internal");
    model.transfer(hidden, "acme/internal", 1);
    model.addMany(3);
    const { items } = await read({ ...knowing(1, 2, 3, 4), cursor: aDayLater(cursor) });
    expect(items.filter(({ type }) => type !== "checkpoint").slice(3)).toMatchObject([
      { type: "gone", key: `${REPO}#1` },
      { type: "thread", thread: { key: "acme/linker#40", aliases: [`${REPO}#2`] } },
    ]);
  });

  test("a renamed repository's issues keep their old keys as aliases", async () => {
    const { model } = await startGithub({ token });
    model.renamed.set(REPO, "acme/toolchain");
    model.add({ repo: "acme/toolchain" });
    expect((await read()).threads).toMatchObject([{ key: "acme/toolchain#1", aliases: [`${REPO}#1`] }]);
  });
});

test("1,000 issues with comments take about 20 requests, and a quiet sync 3", async () => {
  const { model, site } = await startGithub();
  model.addMany(1000, { timeline: [{ type: "comment", body: "Confirmed." }] });
  const progress: Progress[] = [];
  const { threads, cursor } = await read(knowing(), { onProgress: (step) => progress.push(step) });
  expect(threads.filter(({ posts }) => posts.length === 2)).toHaveLength(1000);
  expect(progress).toContainEqual({ step: "Issues", done: 1000, total: 1000 });
  expect(site.takePaths()).toHaveLength(26);
  await read({ ...knowing(1, 500, 1000), cursor });
  expect(site.takePaths()).toHaveLength(3);
});

test("a first sync ends by reading what was edited while it ran", async () => {
  const { model, site } = await startGithub();
  const issue = model.add();
  model.addMany(60);
  site.intercept = ({ body }) => void (body.includes('"after":"') && model.edit(issue, { title: "Edited" }));
  expect((await read(knowing())).titles.at(-1)).toBe("Edited");
});

test("all numbers are listed at most once a day, and a deletion waits for that", async () => {
  const { model } = await startGithub();
  const [first, second] = [model.add(), model.add()];
  model.addMany(120);
  const gone = ({ items }: Awaited<ReturnType<typeof read>>) =>
    items.flatMap((item) => (item.type === "gone" ? item.key : []));
  model.delete(first);
  const initial = await read(knowing(1, 2));
  expect(gone(initial)).toEqual(keys(1));
  model.delete(second);
  const sameDay = await read({ ...knowing(2), cursor: initial.cursor });
  expect(gone(sameDay)).toEqual([]);
  expect(gone(await read({ ...knowing(2), cursor: aDayLater(sameDay.cursor) }))).toEqual(keys(2));
});

test.each([
  ["502", json({ message: "Timeout" }, 502)],
  ["504", { status: 504 }],
  ["200", json({ errors: [{ message: "Something went wrong while executing your query." }] })],
])("a page that times out with status %s shrinks at once, and later syncs remember", async (_, timeout) => {
  const { model, site } = await startGithub();
  model.addMany(30);
  const sizes = () =>
    site.requests
      .splice(0)
      .filter(isQuery("Issues"))
      .map(({ body }) => JSON.parse(body).variables.first);
  site.intercept = ({ body }) => (body && JSON.parse(body).variables.first > 15 ? timeout : undefined);
  const { keys: all, cursor } = await read();
  expect(new Set(all).size).toBe(30);
  expect(sizes()).toEqual([50, 25, 13, 13, 13]);
  model.add();
  await read({ cursor });
  expect(sizes()).toEqual([13]);
});

test("no filter is sent as null", async () => {
  const { model, site } = await startGithub();
  model.add();
  await read(knowing());
  expect(site.requests.filter(isQuery("Issues")).length).toBeGreaterThan(0);
  expect(site.requests.map(({ body }) => body).join()).not.toContain("null");
});

describe("an issue whose timeline always fails", () => {
  async function start(token: string | null, isBroken: (number: number) => boolean, inRestToo: boolean) {
    const { model, site } = await startGithub({ token });
    model.addMany(6, { timeline: [{ type: "comment", body: "Confirmed." }] });
    site.intercept = (asked) => {
      const inRest = /(\d+)\/timeline$/.exec(asked.url.pathname)?.[1];
      if (inRest) return inRestToo && isBroken(Number(inRest)) ? { status: 500 } : undefined;
      if (!isQuery("Issues")(asked)) return undefined;
      const { issues } = model.list(REPO, { byUpdate: true, ...JSON.parse(asked.body).variables });
      return issues.some(({ number }) => isBroken(number)) ? { status: 502 } : undefined;
    };
  }

  test("is named, and read by REST", async () => {
    await start(TOKEN, (number) => number === 4, false);
    const { threads, failures } = await read();
    expect(threads.map(({ posts }) => posts.length)).toEqual([2, 2, 2, 2, 2, 2]);
    expect(failures).toEqual([expect.stringMatching(`^${REPO}#4: .*read by REST`)]);
  });

  test.each([TOKEN, null])(
    "in REST too is kept without it, and blocks no other (token: %s)",
    async (token) => {
      await start(token, (number) => number === 4, true);
      const { threads, failures, cursor } = await read();
      expect(threads.map(({ posts }) => posts.length)).toEqual([2, 2, 1, 2, 2, 2]);
      expect(threads[2]).toMatchObject({ title: "Issue 4", lacksComments: true });
      expect(failures).toEqual([
        expect.stringMatching(`^${REPO}#4: Its comments and events could not be read`),
      ]);
      expect((await read({ cursor })).keys).toEqual([]);
    },
  );

  test("is not assumed when every issue fails", async () => {
    await start(TOKEN, () => true, true);
    await expect(read()).rejects.toThrow("issue after issue");
  });
});

test("a cursor that GitHub no longer takes starts the listing again", async () => {
  const { model, site } = await startGithub();
  model.addMany(60);
  const [cursor] = (await read()).cursors;
  const errors = [{ type: "INVALID_CURSOR_ARGUMENTS", message: "Not a valid cursor." }];
  site.intercept = times(1, json({ data: null, errors }), isQuery("Issues"));
  expect((await read({ cursor })).keys).toHaveLength(60);
});

test("once there is a token, all is read again for what only GraphQL tells", async () => {
  (await startGithub({ token: null })).model.add();
  const { cursor } = await read();
  (await startGithub()).model.add();
  expect((await read({ cursor })).keys).toEqual(keys(1));
});

test("a repository that has turned private is no longer read", async () => {
  const { model } = await startGithub();
  const { cursor } = await read();
  model.privateRepos.add(REPO);
  model.add();
  await expect(read({ cursor })).rejects.toThrow("--allow-private");
});
