import type { Attachment } from "@/lib/model/thread";

/** One message, whether it came as MIME or as an archive's page. Ids have no angle brackets. */
export type Mail = {
  id: string;
  /** The messages that this one answers, the thread's root first. */
  ancestors: string[];
  subject: string;
  author: string | null;
  date: string | null;
  url: string | null;
  headers: Map<string, string>;
  text: string;
  html: string | null;
  attachments: Attachment[];
};

export type MailOptions = {
  /** Gets what pipermail scrubbed from a message, or null to go without. The URL is as written: it may be relative. */
  expandAttachment?: (url: string) => Promise<Uint8Array | null>;
};

export function mailKey(id: string): string {
  return `mail:${id}`;
}
