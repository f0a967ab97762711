import { decodeHTMLStrict } from "entities";
import { CrashdexError, messageOf } from "@/lib/model/errors";
import type { Bytes } from "../bytes/peek";
import { readWhole } from "../bytes/read-whole";
import { contentHash } from "../content-hash";
import { toIsoDate } from "../dates";
import { decodeText, plainLineEndings } from "../decode-text";
import type { SourceItem } from "../items";
import { type Mail, mailKey, type MailOptions } from "./mail";
import { mailItem } from "./mail-item";
import { displayName } from "./parse-mail";

const BEGIN = "<!--beginarticle-->";
const END = "<!--endarticle-->";
const HEAD_LENGTH = 16 * 1024;

const CHARSET = /<meta [^<>]*charset=([\w-]+)/i;
const SUBJECT = /<h1>([^<]*)/i;
const AUTHOR = /<\/h1>\s*<b>([^<]*)/i;
const DATE = /<i>(\w{3} [^<]*\d{4})<\/i>/i;
// mailto:dev%40example.org?Subject=Re%3A%20Crash&In-Reply-To=%3Cid%40example.org%3E
const REPLY_LINK = /href="mailto:([^"?]*)\?([^"]*)"/i;
// <a href="date.html#63063">
const OWN_NUMBER = /href="[^"]*date\.html#(\d+)"/i;
// <LI>Previous message (by thread): <A HREF="063054.html">[dev] Crash
const PREVIOUS = /Previous message[^<]{0,30}<a href="(?:[^"]*\/)?(\d+)\.html">([^<]*)/i;

export function looksLikePipermailPage(head: string): boolean {
  return head.includes(BEGIN) && head.trimStart().startsWith("<");
}

/** Reads one message's page. When `name` is the page's address, the report links to it. It never throws. */
export async function* readPipermailPage(
  name: string,
  bytes: Bytes,
  options: MailOptions = {},
): AsyncIterable<SourceItem> {
  try {
    const { mail, pageId } = parsePage(decodePage(await readWhole(bytes)));
    const item = await mailItem(name, () => ({ ...mail, url: /^https?:/.test(name) ? name : null }), options);
    if (item.type === "thread" && pageId) item.thread.aliases.push(mailKey(pageId));
    yield item;
  } catch (error) {
    yield { type: "failure", name, reason: messageOf(error) };
  }
}

function decodePage(bytes: Buffer): string {
  const charset = CHARSET.exec(bytes.toString("latin1", 0, HEAD_LENGTH))?.[1];
  return plainLineEndings(charset ? new TextDecoder(charset).decode(bytes) : decodeText(bytes));
}

/**
 * A page names no parent, only the page before it in thread order. That one counts as the parent when it
 * has the same subject and this one quotes something, so pages go by their numbers as well as their ids.
 */
function parsePage(page: string): { mail: Mail; pageId: string | null } {
  const [start, end] = [page.indexOf(BEGIN), page.lastIndexOf(END)];
  if (start < 0 || end < start)
    throw new CrashdexError("invalid-input", "Not a whole pipermail message page.");
  const head = page.slice(0, Math.min(start, HEAD_LENGTH));
  const field = (pattern: RegExp, group = 1): string =>
    decodeHTMLStrict(pattern.exec(head)?.[group] ?? "")
      .replace(/\s+/g, " ")
      .trim();
  const text = decodeHTMLStrict(
    page.slice(start + BEGIN.length, end).replace(/<\/?(?:pre|i|a)\b[^<>]*>/gi, ""),
  );

  const subject = field(SUBJECT);
  const list = field(REPLY_LINK).replace("%40", "@");
  const reply = new URLSearchParams(field(REPLY_LINK, 2).replaceAll("+", "%2B"));
  const repliedTo = reply.get("In-Reply-To")?.replace(/[<>\s]/g, "");
  // With "Re:" the link answers this message. Older archives repeat its own In-Reply-To there.
  const namesItself = reply.get("Subject")?.startsWith("Re:");
  const idOfPage = (number: string): string | null => (number && list ? `${Number(number)}.${list}` : null);
  const isReply = field(PREVIOUS, 2) === subject && /^>/m.test(text);
  const parent = (!namesItself && repliedTo) || (isReply && idOfPage(field(PREVIOUS)));

  return {
    pageId: idOfPage(field(OWN_NUMBER)),
    mail: {
      id: (namesItself && repliedTo) || contentHash(field(DATE) + subject + text),
      ancestors: parent ? [parent] : [],
      subject,
      author: displayName(field(AUTHOR)),
      date: toIsoDate(field(DATE)),
      url: null,
      headers: new Map(),
      text: text.replace(/^\n/, ""),
      html: null,
      attachments: [],
    },
  };
}
