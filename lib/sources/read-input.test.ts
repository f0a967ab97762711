import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { readInputs } from "./read-input";
import { LLC_CRASH, sortItems } from "./testing/read-text";

function folderOf(files: Record<string, string>) {
  const folder = mkdtempSync(path.join(tmpdir(), "crashdex-input-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

const read = (...inputs: string[]) => sortItems(readInputs(inputs));
const mail = (subject: string, body = "Hello") =>
  `From: reporter@example.org\nSubject: ${subject}\nMessage-ID: <${subject}@example.org>\n\n${body}\n`;
const titles = async (...inputs: string[]) => (await read(...inputs)).threads.map(({ title }) => title);

it("walks a folder in order, past what is no report, and names what it cannot read", async () => {
  const folder = folderOf({
    "10.eml": mail("ten"),
    "9.eml": mail("nine"),
    "deeper/1.eml": mail("deep"),
    "notes.txt": "Buy milk",
    "README.md": LLC_CRASH,
    ".hidden/1.eml": mail("hidden"),
  });
  symlinkSync(folder, path.join(folder, "cycle"));
  expect(await titles(folder)).toEqual(["nine", "ten", "deep"]);
  expect((await read(folder)).failures).toEqual([expect.stringMatching(/notes\.txt: No crash in it/)]);
  expect(await titles(path.join(folder, "README.md"))).toHaveLength(1);
});

it("goes on after a missing file", async () => {
  const folder = folderOf({ "a.eml": mail("a") });
  const { threads, failures } = await read("absent/issues.json", path.join(folder, "a.eml"));
  expect(failures).toEqual(["absent/issues.json: No such file or folder."]);
  expect(threads).toHaveLength(1);
});

it("reads a Maildir with its subfolders, and not its indexes or unfinished mail", async () => {
  const folder = folderOf({
    "cur/1:2,S": mail("read"),
    "new/2": mail("unread"),
    "tmp/3": mail("unfinished"),
    "dovecot-uidlist": "3 V1",
    ".Old/cur/4": mail("filed"),
    ".Old/new/5": mail("new"),
  });
  expect((await titles(folder)).sort()).toEqual(["filed", "new", "read", "unread"]);
  expect((await read(folder)).failures).toEqual([]);
});

it("pairs an issue with comments from another argument, in either order", async () => {
  const html_url = "https://github.com/example/compiler/issues/5";
  const folder = folderOf({
    issue: JSON.stringify({ html_url, title: "Crash", body: "First" }),
    comments: JSON.stringify([{ html_url: `${html_url}#issuecomment-1`, issue_url: "", body: "Second" }]),
  });
  const files = ["issue", "comments"].map((name) => path.join(folder, name));
  for (const inputs of [files, files.toReversed()]) {
    expect((await read(...inputs)).items).toMatchObject([
      { thread: { posts: [{ body: "First" }, { body: "Second" }] } },
    ]);
  }
});

it("finds the scrubbed attachments of a saved pipermail site, and opens nothing else", async () => {
  const stub = (place: string) =>
    `-------------- next part --------------\nA non-text attachment was scrubbed...\nName: a.log\nURL: <http://lists.example.org/dev/${place}>\n`;
  const body = `See the log.\n${stub("attachments/20240105/0a1b2c3d/attachment.log")}${stub("attachments/../.secret")}`;
  const folder = folderOf({
    "2024-January.txt": `From reporter at example.org  Fri Jan  5 10:00:00 2024\n${mail("crash", body)}`,
    "attachments/20240105/0a1b2c3d/attachment.log": LLC_CRASH,
    "index.html": "<html>",
    ".secret": "private",
  });
  const { items, threads } = await read(folder);
  expect(items).toHaveLength(1);
  expect(threads[0]?.posts[0]?.attachments).toEqual([{ name: "a.log", text: LLC_CRASH }]);
});
