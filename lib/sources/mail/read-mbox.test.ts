import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { LIMITS } from "@/lib/model/limits";
import { readText } from "../testing/read-text";

const SEPARATOR = "From reporter@example.org Fri Jan  5 10:00:00 2024";
const message = (number: number, body: string, separator = SEPARATOR) =>
  `${separator}\nFrom: reporter@example.org\nSubject: Crash ${number}\nMessage-ID: <${number}@example.org>\n\n${body}\n\n`;
const bodies = ({ threads }: Awaited<ReturnType<typeof readText>>) =>
  threads.map(({ posts }) => posts[0]?.body);

it("gives back the bodies of an mboxrd, however the bytes are cut", async () => {
  const line = fc.constantFrom("From here on", ">From there", SEPARATOR, "Subject: x", "", "  ret void", "é");
  const body = fc.array(line).map((lines) => ["Start", ...lines, "End"].join("\n"));
  await fc.assert(
    fc.asyncProperty(
      fc.array(body, { minLength: 1 }),
      fc.integer({ min: 1, max: 99 }),
      async (texts, chunkSize) => {
        const archive = texts
          .map((text, index) => message(index, text.replace(/^>*From /gm, ">$&")))
          .join("");
        expect(bodies(await readText(archive, { chunkSize }))).toEqual(texts);
      },
    ),
    { seed: 1, numRuns: 40 },
  );
});

it("does not split at a bare From line or at a pasted patch", async () => {
  const body = `From git, it works.\nNote: odd\n\n${SEPARATOR}\nis a separator.\n\nFrom 0a1b2c Mon Sep 17 00:00:00 2001\nFrom: fixer`;
  expect(bodies(await readText(message(1, body) + message(2, "Next")))).toEqual([body, "Next"]);
});

it.each([
  "From reporter at example.org  Fri Jan  5 10:00:00 2024",
  "From 1787@xxx Fri Jan 05 10:00:00 +0000 2024",
  "From mboxrd@z Thu Jan  1 00:00:00 1970",
  "From 0a1b2c Mon Sep 17 00:00:00 2001",
  "From ",
])("splits at %j", async (separator) => {
  expect(bodies(await readText(message(1, "One", separator) + message(2, "Two", separator)))).toEqual([
    "One",
    "Two",
  ]);
});

it("lets each message keep its own charset", async () => {
  const koi8 = message(2, "\xd3\xc2\xcf\xca").replace(
    "\n\n",
    "\nContent-Type: text/plain; charset=koi8-r\n\n",
  );
  const archive = Buffer.concat([
    Buffer.from(message(1, "Größe")),
    Buffer.from(koi8 + message(3, "Größe"), "latin1"),
  ]);
  expect(bodies(await readText(archive))).toEqual(["Größe", "сбой", "Größe"]);
});

it.each([
  ["one endless line", "x".repeat(LIMITS.threadBytes + 200_000)],
  ["many lines", `${"x".repeat(1023)}\n`.repeat(LIMITS.threadBytes / 1024)],
])("refuses a message of %s by name, and goes on", async (_, huge) => {
  const read = await readText(message(1, "One") + message(2, huge) + message(3, "Three"));
  expect(bodies(read)).toEqual(["One", "Three"]);
  expect(read.failures).toEqual([
    expect.stringMatching(/^input, message 2 \(Crash 2\): Over the 25 MB limit/),
  ]);
});

it("stores no half message from a truncated gzip", async () => {
  const packed = gzipSync(message(1, "One") + message(2, "Two") + message(3, "Cut\nright\nhere"), {
    level: 0,
  });
  const read = await readText(packed.subarray(0, packed.indexOf("here")));
  expect(bodies(read)).toEqual(["One", "Two"]);
  expect(read.failures).toEqual([
    expect.stringMatching(/^input, from message 3 on: The gzip data is cut short/),
  ]);
});
