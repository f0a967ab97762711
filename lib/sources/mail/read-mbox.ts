import { Readable } from "node:stream";
import { mboxReader } from "mbox-reader";
import { messageOf } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";
import { splitLines } from "../bytes/lines";
import type { Bytes } from "../bytes/peek";
import { TOO_LARGE } from "../bytes/read-whole";
import type { SourceItem } from "../items";
import type { MailOptions } from "./mail";
import { mailItem } from "./mail-item";
import { parseMail } from "./parse-mail";

// From ann at example.org  Fri Jul  1 00:08:55 2016, From - Fri Jul 01 00:08:55 +0000 2016, or Thunderbird's bare "From "
const SEPARATOR = /^From (?:.{0,200}\d:\d\d.{0,30}\d{4}.{0,30})?$/;
const HEADER = /^[!-9;-~]+:/;
/** The fixed date of `git format-patch`. Pasted into a message, a patch begins just as a message does. */
const PATCH_DATE = "Mon Sep 17 00:00:00 2001";
/** The library's time grows with the square of the lines that it is given at once. */
const BATCH_LINES = 1_000;

const NO_MESSAGES = 'No message found: in an mbox each starts with a "From " line.';

type Progress = { messages: number; problem: string | null };

export function looksLikeMbox(head: string): boolean {
  const [first = "", second = ""] = head.trimStart().split("\n", 2);
  return SEPARATOR.test(first) && HEADER.test(second);
}

/** Reads any mbox variant, and pipermail's monthly text. `bytes` are not compressed. It never throws. */
export async function* readMbox(
  name: string,
  bytes: Bytes,
  options: MailOptions = {},
): AsyncIterable<SourceItem> {
  const progress: Progress = { messages: 0, problem: null };
  const source = Readable.from(regularize(bytes, progress), { highWaterMark: 1 });
  let count = 0;
  try {
    for await (const { content, headers } of mboxReader(source)) {
      const subject = headers.get("subject")?.[0]?.slice(0, 80);
      const place = `${name}, message ${++count}${subject ? ` (${subject})` : ""}`;
      if (progress.problem !== null && count === progress.messages) break;
      yield content.length > LIMITS.threadBytes
        ? { type: "failure", name: place, reason: TOO_LARGE }
        : await mailItem(place, () => parseMail(content), options);
    }
  } finally {
    source.destroy();
  }
  if (progress.problem !== null) {
    yield {
      type: "failure",
      name: `${name}, from message ${Math.max(count, 1)} on`,
      reason: progress.problem,
    };
  }
}

/**
 * The library starts a message at every "From " line and holds a message of any size. So this escapes
 * the lines that pipermail and mboxcl2 leave bare, and cuts each message just past the limit.
 */
async function* regularize(bytes: Bytes, progress: Progress): AsyncIterable<Buffer> {
  let held: string | null = null;
  let size = 0;
  let isPatchSeries: boolean | undefined;

  function settle(line: string, next: string): string {
    const isSeparator = SEPARATOR.test(line) && HEADER.test(next);
    if (isSeparator) isPatchSeries ??= line.endsWith(PATCH_DATE);
    if (isSeparator && (isPatchSeries || !line.endsWith(PATCH_DATE))) {
      progress.messages++;
      size = 0;
      return `${line}\n`;
    }
    // Two over, since the library drops the final line breaks.
    if (size > LIMITS.threadBytes + 2) return "";
    size += line.length + (/^>+From /.test(line) ? 0 : 1);
    return line.startsWith("From ") ? `>${line}\n` : `${line}\n`;
  }

  try {
    for await (const lines of splitLines(asLatin1(bytes))) {
      for (let at = 0; at < lines.length; at += BATCH_LINES) {
        let text = "";
        for (const line of lines.slice(at, at + BATCH_LINES)) {
          if (held !== null) text += settle(held, line);
          held = line;
        }
        yield Buffer.from(text, "latin1");
      }
    }
    if (progress.messages === 0 && held) progress.problem = NO_MESSAGES;
    if (held !== null) yield Buffer.from(settle(held, ""), "latin1");
  } catch (error) {
    progress.problem = messageOf(error);
  }
}

/** One character a byte, so that each message keeps its own charset. */
async function* asLatin1(bytes: Bytes): AsyncIterable<string> {
  for await (const chunk of bytes) yield Buffer.from(chunk).toString("latin1");
}
