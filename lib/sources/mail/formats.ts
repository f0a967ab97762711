import { CrashdexError } from "@/lib/model/errors";
import { readWhole, readWholeText } from "../bytes/read-whole";
import type { Format } from "../format";
import { looksLikeLlvmBugs, readLlvmBugs } from "./llvm-bugs";
import { mailItem } from "./mail-item";
import { parseMail } from "./parse-mail";
import { looksLikeMbox, readMbox } from "./read-mbox";
import { looksLikePipermailPage, readPipermailPage } from "./read-pipermail-page";
import { unescapeScrubbedHtml } from "./scrubbed";

const HEADER = /^[!-9;-~]+:/;
const MAIL_HEADERS = /^(?:from|date|subject|message-id|received|mime-version):/gim;

export const mbox: Format = {
  description: "an mbox or a pipermail month",
  matches: looksLikeMbox,
  read: ({ name, bytes, expandAttachment }) => readMbox(name, bytes, { expandAttachment }),
};

export const singleMail: Format = {
  description: "a mail (.eml, Maildir)",
  matches(head) {
    const [headers = ""] = head.trimStart().split("\n\n", 1);
    return HEADER.test(headers) && (headers.match(MAIL_HEADERS)?.length ?? 0) >= 2;
  },
  async *read({ name, bytes, expandAttachment }) {
    const raw = await readWhole(bytes);
    const start = raw.findIndex((byte) => byte > " ".charCodeAt(0));
    yield await mailItem(name, () => parseMail(raw.subarray(start)), { expandAttachment });
  },
};

export const pipermailPage: Format = {
  description: "a saved pipermail page",
  matches: looksLikePipermailPage,
  read: ({ name, bytes, expandAttachment }) => readPipermailPage(name, bytes, { expandAttachment }),
};

export const llvmBugsCopy: Format = {
  description: "an llvm-bugs mail copied from a web archive",
  matches: (head) => looksLikeLlvmBugs(unescapeScrubbedHtml(head)),
  async *read({ bytes }) {
    const thread = readLlvmBugs(unescapeScrubbedHtml(await readWholeText(bytes)));
    if (!thread)
      throw new CrashdexError("invalid-input", "The table that opens an llvm-bugs mail is damaged.");
    yield { type: "thread", thread };
  },
};
