import PostalMime, { decodeWords, type Email } from "postal-mime";
import { contentHash } from "../content-hash";
import { toIsoDate } from "../dates";
import { plainLineEndings } from "../decode-text";
import { textAttachments } from "./attachments";
import type { Mail } from "./mail";

const MESSAGE_IDS = /<([^<>]{1,900})>/g;
// ann at example.org (Ann Example)
const NAME_IN_COMMENT = /^[^(<]*\((.+)\)$/;

export async function parseMail(raw: Uint8Array): Promise<Mail> {
  const email = await PostalMime.parse(raw);
  const headers = new Map(email.headers.map(({ key, value }) => [key, value]));
  const text = plainLineEndings(email.text ?? "");
  const id =
    idsIn(email.messageId)[0] ??
    (email.messageId?.trim() || contentHash([email.date, email.subject, email.text ?? email.html].join()));
  return {
    id,
    ancestors: [...idsIn(email.references), ...idsIn(email.inReplyTo)].filter((other) => other !== id),
    subject: email.subject ?? "",
    author: authorOf(email, headers.get("from") ?? ""),
    date: toIsoDate(email.date),
    url: idsIn(headers.get("archived-at")).find((url) => /^https?:/.test(url)) ?? null,
    headers,
    text,
    html: email.html ? plainLineEndings(email.html) : null,
    attachments: email.attachments.flatMap(({ filename, mimeType, content }) =>
      textAttachments(
        filename ?? "attachment",
        mimeType,
        typeof content === "string" ? Buffer.from(content) : new Uint8Array(content),
      ),
    ),
  };
}

/** Folding may have put white space inside an id. */
function idsIn(header: string | undefined): string[] {
  return [...(header ?? "").matchAll(MESSAGE_IDS)].map(([, id = ""]) => id.replace(/\s/g, ""));
}

function authorOf({ from }: Email, header: string): string | null {
  const comment = NAME_IN_COMMENT.exec(header)?.[1];
  return displayName(comment ? decodeWords(comment) : from?.name || (from?.address ?? ""));
}

/** Anyone can read Crashdex, so a sender with no name is shown without the address's domain. */
export function displayName(sender: string): string | null {
  return sender.split(/ ?<|@| at (?=[\w-]+\.\w)| via [\w-]+$/)[0]?.trim() || null;
}
