import { decodeHTMLStrict } from "entities";
import { decodeText, plainLineEndings } from "../decode-text";
import { mayHoldText, textAttachments } from "./attachments";
import type { Mail, MailOptions } from "./mail";

const NEXT_PART = /^-------------- next part -------------- *$\n?/m;
// An HTML attachment was scrubbed...
// URL: <http://lists.example.org/pipermail/dev/attachments/20240105/0a1b2c3d/attachment.html>
const STUB =
  /^(An? .{1,60}) was scrubbed\.\.\. *\n((?:[A-Za-z]{3,7} ?: .*\n){0,6}?)U(?:RL|rl) ?: <?([^\s<>]+)>?/m;
const MOST_FETCHES = 20;

/** Puts back what pipermail took out of a message and left a stub for. */
export async function restoreScrubbed(mail: Mail, { expandAttachment }: MailOptions): Promise<Mail> {
  const parts = mail.text.split(NEXT_PART).map((text) => ({ text, stub: STUB.exec(text) }));
  const text = parts.map(({ text, stub }) => (stub ? text.replace(stub[0], "") : text)).join("\n");
  const restored = { ...mail, text, attachments: [...mail.attachments] };
  const stubs = parts.flatMap(({ stub }) => (stub ? [stub] : [])).slice(0, MOST_FETCHES);

  for (const [, what = "", fields = "", url = ""] of stubs) {
    const isHtml = what.includes("HTML");
    const type = /^Type: (.*)/m.exec(fields)?.[1] ?? "text/plain";
    const name = /^Name: (?!not available)(.*)/m.exec(fields)?.[1] ?? url.slice(url.lastIndexOf("/") + 1);
    // Beside plain text, HTML is only the same words again.
    if (isHtml ? text.trim() !== "" : !mayHoldText(type)) continue;

    const bytes = await expandAttachment?.(url);
    if (!bytes)
      restored.text += isHtml ? `The text is in an attachment: ${url}` : `\nAttachment ${name}: ${url}`;
    else if (isHtml) restored.html = unescapeScrubbedHtml(plainLineEndings(decodeText(bytes)));
    else restored.attachments.push(...textAttachments(name, type, bytes));
  }
  return restored;
}

/** Pipermail shows an HTML attachment as its source, escaped inside `<tt>`. */
export function unescapeScrubbedHtml(page: string): string {
  if (!/^\s*<tt>/.test(page)) return page;
  return decodeHTMLStrict(page.replace(/<\/?tt>|<br>/g, "").replaceAll("&nbsp;", " "));
}
