import { expect, test } from "vitest";
import { readUrl } from "../read-url";
import type { RemoteOptions } from "../remote/options";
import { type Asked, collect, QUICK, type Reply, serve, times } from "../remote/testing/server";
import { volumeEnd } from "./pipermail-volumes";
import { readArchive } from "./read-archive";
import { mbox, stub } from "./testing/mail";
import { startPipermail } from "./testing/pipermail-site";

const read = (url: string, cursor?: unknown, options: RemoteOptions = {}) =>
  collect(readArchive({ kind: "pipermail", base: new URL(url) }, { ...QUICK, ...options }, cursor));
const mail = (id: string) => ({ id, date: "2024-03-01" });
const threeMonths = () => ({
  "2024-March": [mail("march")],
  "2024-February": [mail("february")],
  "2024-January": [mail("january")],
});
const asks =
  (text: string) =>
  ({ url }: Asked) =>
    url.pathname.includes(text);
const bugKeys = (...numbers: number[]) => numbers.map((number) => `llvm/llvm-project#${number}`);

test.each([
  ["", ["march", "february", "january"]],
  ["index.html", ["march", "february", "january"]],
  ["2024-February.txt.gz", ["february"]],
  ["2024-February.txt", ["february"]],
  ["2024-February/thread.html", ["february"]],
  ["2024-February/", ["february"]],
])("the address …/dev/%s", async (path, titles) => {
  const { url } = await startPipermail(threeMonths());
  expect(await collect(readUrl(url + path))).toMatchObject({ titles, failures: [] });
});

test("an index anywhere else is known by its content", async () => {
  const { url } = await startPipermail(threeMonths(), "/lists/dev/");
  expect((await collect(readUrl(url.slice(0, -1)))).titles).toEqual(["march", "february", "january"]);
});

test("a message's page is read with its attachment", async () => {
  const { url, files, bugMail } = await startPipermail({});
  const { subject, body = "" } = bugMail(7);
  const article = body.replace("<", "&lt;").replace(">", "&gt;");
  files["2024-March/000012.html"] =
    `<HTML><H1>${subject}</H1><!--beginarticle--><PRE>${article}</PRE><!--endarticle--></HTML>`;
  expect((await collect(readUrl(`${url}2024-March/000012.html`))).keys).toEqual(bugKeys(7));
});

test.each([
  ["2016-December", "2017-01-01"],
  ["2022q2", "2022-07-01"],
  ["Week-of-Mon-20190429", "2019-05-06"],
  ["20240229", "2024-03-01"],
  ["2016", "2017-01-01"],
])("the volume %s ends on %s", (name, end) => expect(volumeEnd(name)).toBe(Date.parse(end)));

test("since leaves out the volumes that ended before it", async () => {
  const { url, takePaths } = await startPipermail(threeMonths());
  expect((await read(url, null, { since: "2024-02-20" })).titles).toEqual(["march", "february"]);
  expect(takePaths()).toEqual(["", "2024-March.txt", "2024-February.txt"]);
});

test("a quiet list costs three conditional requests", async () => {
  const { url, statuses } = await startPipermail(threeMonths());
  const { cursor } = await read(url);
  statuses.length = 0;
  expect((await read(url, cursor)).threads).toEqual([]);
  expect(statuses).toEqual([304, 304, 304]);
});

test("later reads have only the new mail, in old and new volumes alike", async () => {
  const volumes = threeMonths();
  const { url } = await startPipermail(volumes);
  const { cursor } = await read(url);
  volumes["2024-March"].push(mail("new"));
  volumes["2024-January"].push(mail("late"));
  Object.assign(volumes, { "2024-April": [mail("april")] });
  expect((await read(url, cursor)).titles).toEqual(["new", "late", "april"]);
});

test("a volume that was rebuilt, or was read in mid-message, is read again from its start", async () => {
  const volumes = { "2024-March": [mail("first"), mail("second")] };
  const { url, site } = await startPipermail(volumes);
  site.intercept = times(1, { body: mbox(volumes["2024-March"]).slice(0, -6) }, asks("March"));
  const whole = await read(url, (await read(url)).cursor);
  expect(whole.threads.map(({ posts }) => posts[0]?.body.trim())).toEqual(["It crashes.", "It crashes."]);
  volumes["2024-March"] = [mail("FIRST"), mail("second"), mail("third")];
  expect((await read(url, whole.cursor)).titles).toEqual(["FIRST", "second", "third"]);
});

test.each<[string, Reply, string]>([
  ["is missing", { status: 404 }, "nothing at this address"],
  ["keeps failing", { status: 500 }, "answered 500"],
  ["is a robot check", { body: "<!doctype html><title>Are you human?</title>" }, "a check for robots"],
  [
    "breaks off",
    (response) => response.writeHead(200, { "content-length": 999 }).write("From ", () => response.destroy()),
    "Could not read from",
  ],
])("a month that %s is reported, and tried at the next sync", async (_, fault, reason) => {
  const { url, site } = await startPipermail({ ...threeMonths(), "2023-December": [mail("december")] });
  site.intercept = times(Infinity, fault, asks("January"));
  const first = await read(url);
  expect(first.titles).toEqual(["march", "february", "december"]);
  expect(first.failures).toEqual([expect.stringMatching(`2024-January.txt.gz: .*${reason}`)]);
  site.intercept = undefined;
  expect(await read(url, first.cursor)).toMatchObject({ titles: ["january"], failures: [] });
});

test("an archive that is down is left alone after a few tries", async () => {
  const years = Object.fromEntries(
    Array.from({ length: 20 }, (_, index) => [`${2000 + index}q1`, [mail("old")]]),
  );
  const { url, site, takePaths } = await startPipermail(years);
  site.intercept = times(Infinity, { status: 503 }, asks(".txt"));
  await expect(read(url)).rejects.toThrow("Gave up after 4 failures in a row");
  expect(new Set(takePaths()).size).toBe(5);
});

test("llvm-bugs attachments are fetched once each, and one that fails is tried again alone", async () => {
  const { url, site, volumes, bugMail, takePaths } = await startPipermail({});
  volumes["2024-March"] = [bugMail(1), bugMail(2), bugMail(3)];
  site.intercept = times(Infinity, { status: 502 }, asks("/2/"));
  const first = await read(url);
  expect(first).toMatchObject({ keys: bugKeys(1, 3), failures: [expect.stringContaining("answered 502")] });

  site.intercept = undefined;
  takePaths();
  const second = await read(url, first.cursor);
  expect(second).toMatchObject({ keys: bugKeys(2), failures: [] });
  volumes["2024-March"].push(bugMail(4));
  expect((await read(url, second.cursor)).keys).toEqual(bugKeys(4));
  expect(takePaths().filter((path) => path.startsWith("attachments"))).toHaveLength(2);
});

test("a long month of attachments resumes where it stopped", async () => {
  const { url, volumes, bugMail } = await startPipermail({});
  volumes["2024-March"] = Array.from({ length: 53 }, (_, index) => bugMail(index + 1));
  expect((await read(url, (await read(url)).cursors[0])).keys).toEqual(bugKeys(51, 52, 53));
});

test("stubs and redirects lead nowhere outside the archive", async () => {
  const elsewhere = await serve(() => ({ body: "Not for Crashdex" }));
  const { url, site, volumes, bugMail } = await startPipermail({});
  const pointing = (id: string, target: string) => ({ ...mail(id), body: stub(target) });
  volumes["2024-March"] = [
    bugMail(1, elsewhere.origin),
    pointing("host", `${elsewhere.origin}/secret`),
    pointing("list", `${site.origin}/pipermail/staff/attachments/20240301/1/attachment.html`),
    pointing("dots", `${url}attachments/20240301/1/../../../../staff/index.html`),
    pointing("escaped", `${url}attachments/20240301/1/..%2f..%2f..%2f..%2fstaff`),
    pointing("redirected", `${url}attachments/20240301/away/attachment.html`),
    pointing("sideways", `${url}attachments/20240301/aside/attachment.html`),
  ];
  site.intercept = ({ url: { pathname } }) => {
    const location = pathname.includes("/away/") ? elsewhere.origin + pathname : "/pipermail/dev-staff/";
    return /\/(away|aside)\//.test(pathname) ? { status: 302, headers: { location } } : undefined;
  };
  const { titles } = await read(url);
  expect(titles).toEqual(["Report 1", "host", "list", "dots", "escaped", "redirected", "sideways"]);
  expect(elsewhere.requests).toEqual([]);
  expect(site.takePaths().filter((path) => path.includes("staff"))).toEqual([]);
});
