import { messageOf } from "@/lib/model/errors";
import type { Thread } from "@/lib/model/thread";
import type { SourceItem } from "../items";
import { newThread } from "../new-thread";
import { readBugzillaMail } from "./bugzilla";
import { restoreAtSigns, withoutFooter } from "./clean-body";
import { htmlToText } from "./html-to-text";
import { readLlvmBugs } from "./llvm-bugs";
import { type Mail, mailKey, type MailOptions } from "./mail";
import { restoreScrubbed } from "./scrubbed";

const REPLY_MARKS = /^(?:(?:re|aw|sv|antw|r[eé]f?)(?:\[\d+\])? ?: ?)+/i;
const LLVM_BUGS_SUBJECT = /^\[llvm-bugs\]/i;
const ONLY_A_STUB = /^\s*The text is in an attachment: (\S+)$/;

/** One message as one part of its report. A message that cannot be read fails alone. */
export async function mailItem(
  name: string,
  parse: () => Promise<Mail> | Mail,
  options: MailOptions,
): Promise<SourceItem> {
  try {
    const mail = await restoreScrubbed(await parse(), options);
    const missing = LLVM_BUGS_SUBJECT.test(mail.subject) && ONLY_A_STUB.exec(mail.text)?.[1];
    if (!missing) return { type: "thread", thread: threadFromMail(mail) };
    const reason = `The report is in an attachment that was not read (${missing}). Import the archive by its URL.`;
    return { type: "failure", name, reason };
  } catch (error) {
    return { type: "failure", name, reason: messageOf(error) };
  }
}

function threadFromMail(mail: Mail): Thread {
  const isReply = mail.ancestors.length > 0 || REPLY_MARKS.test(mail.subject);
  const issue = isReply
    ? null
    : (readLlvmBugs(mail.html ?? "", mail.date) ?? readLlvmBugs(mail.text, mail.date));
  if (issue) return { ...issue, aliases: [mailKey(mail.id)] };

  const text = restoreAtSigns(withoutFooter(mail.text) || withoutFooter(htmlToText(mail.html ?? "")));
  const { id, ancestors, author, date, url, attachments } = mail;
  const subject = mail.subject.replace(/\s+/g, " ").trim();
  return (
    readBugzillaMail({ ...mail, subject, text: `${text}\n` }) ??
    newThread({
      key: mailKey(ancestors[0] ?? id),
      aliases: [mailKey(id)],
      origin: "mail",
      part: { id, isReply },
      title: subject.replace(REPLY_MARKS, "") || null,
      url,
      updatedAt: date,
      posts: [
        {
          author,
          createdAt: date,
          url,
          body: text.replace(/^\n+/, ""),
          ...(attachments.length > 0 && { attachments }),
        },
      ],
    })
  );
}
