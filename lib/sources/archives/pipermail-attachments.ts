import { isCrashdexError } from "@/lib/model/errors";
import { LIMITS } from "@/lib/model/limits";
import { readBytes } from "../remote/download";
import type { Archive } from "./archive";

// /pipermail/llvm-bugs/attachments/20240105/0a1b2c3d/attachment-0001.html
const ATTACHMENT_PATH = /\/([^/]+)\/(attachments\/\d{8}\/\w+\/\w[\w.-]*)$/;

/**
 * Where a stub's attachment lies in this archive, or null if it is not this list's. Anyone can mail a stub,
 * and a moved archive's stubs name its former host, so the host that a stub names is never asked.
 */
export function attachmentPath({ base }: Archive, written: string): string | null {
  const [, list, path] = ATTACHMENT_PATH.exec(URL.parse(written, base.href)?.pathname ?? "") ?? [];
  return path && (base.pathname === "/" || base.pathname.endsWith(`/${list}/`)) ? path : null;
}

/** Null for an attachment that is missing or unreadable. Throws only where trying later may help. */
export async function fetchAttachment(archive: Archive, path: string | null): Promise<Uint8Array | null> {
  if (path === null) return null;
  try {
    const reply = await archive.get(path, readBytes, { maxBytes: LIMITS.threadBytes });
    return reply.status === "ok" ? reply.content : null;
  } catch (error) {
    if (isCrashdexError(error) && (error.code === "too-large" || error.code === "forbidden")) return null;
    throw error;
  }
}
