import { expect, test } from "vitest";
import type { Post } from "@/lib/model/thread";
import { thread } from "@/lib/sources/testing/threads";
import { readThreadCrashes } from "./read-thread-crashes";
import { DAMAGE, PREFIXES } from "./testing/copied-forms";
import { fixture } from "./testing/fixtures";

const LOG = fixture("llc-cannot-select");
const OTHER = fixture("clang-parser-entries");
const quoted = (text: string) => PREFIXES["mail quoting"]?.(text) ?? "";

function read(bodies: (string | Partial<Post>)[], title = "A crash") {
  const posts = bodies.map((body) => ({
    author: "reporter",
    createdAt: null,
    url: null,
    body: "",
    ...(typeof body === "string" ? { body } : body),
  }));
  return readThreadCrashes(thread({ title, posts }));
}

const postsOf = (...bodies: (string | Partial<Post>)[]) => read(bodies).map(({ post }) => post);

test("a comment's own crash counts, and so does an attachment's", () => {
  expect(postsOf(LOG, "Me too.", OTHER)).toEqual([0, 2]);
  expect(postsOf("See the log.", { attachments: [{ name: "build.log", text: LOG }] })).toEqual([1]);
});

test("the same crash from another run counts", () => {
  expect(postsOf(LOG, LOG.replaceAll("aes.ll", "reduced.ll"))).toEqual([0, 1]);
});

test("the bot's copy adds none, even of a body that was edited since", () => {
  const copy = `\n@llvm/issue-subscribers-backend-aarch64\n\nAuthor: reporter\n\n<details>\n${DAMAGE["HTML entities"]?.(OTHER)}</details>`;
  expect(postsOf(LOG, { author: "llvmbot", body: copy })).toEqual([0]);
});

test("a quotation in a reply adds none, but an opening post may be all quotation", () => {
  expect(postsOf("It crashes.", `${quoted(LOG)}\nWhich version?`)).toEqual([]);
  expect(postsOf(quoted(LOG))).toEqual([0]);
  expect(postsOf("It crashes.", `\`\`\`\n${quoted(LOG)}\n\`\`\``)).toEqual([1]);
});

test("a log or its cause, pasted again, adds none", () => {
  expect(postsOf(LOG, LOG, LOG.split("\n")[0] ?? "")).toEqual([0]);
});

test("the title gives the cause that the body lacks, and yields to the body's", () => {
  const title = "[AArch64] LLVM ERROR: Cannot select";
  expect(read([LOG], title)).toMatchObject([
    { message: "Cannot select: intrinsic %llvm.aarch64.crypto.aese" },
  ]);
  expect(read([LOG.slice(LOG.indexOf("PLEASE"))], title)).toMatchObject([
    { message: "Cannot select", tool: "llc" },
  ]);
  expect(read(["See the link."], title)).toMatchObject([{ kind: "fatal-error", frames: [] }]);
});
