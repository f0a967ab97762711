import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { LIMITS } from "@/lib/model/limits";
import type { Attachment } from "@/lib/model/thread";
import { isGzip } from "../bytes/gunzip";
import { decodeText, plainLineEndings } from "../decode-text";

const NEVER_USEFUL = /^(?:image|audio|video|font)\/|signature|pgp|pkcs|vcard|calendar|pdf/;
/** An archive that unpacks to more is passed over, so that it cannot push its thread past the limit. */
const UNPACKED_BYTES = LIMITS.pasteBytes;

export function mayHoldText(mimeType: string): boolean {
  return !NEVER_USEFUL.test(mimeType);
}

/** The text files in an attachment. Mailers label sources as anything, so the content decides. */
export function textAttachments(name: string, mimeType: string, bytes: Uint8Array): Attachment[] {
  if (!mayHoldText(mimeType)) return [];
  return unpack(name, bytes)
    .map(([fileName, content]) => ({ name: fileName, text: plainLineEndings(decodeText(content)) }))
    .filter(({ text }) => text.trim() !== "" && !text.includes("\0"));
}

function unpack(name: string, bytes: Uint8Array): [string, Uint8Array][] {
  let room = UNPACKED_BYTES;
  try {
    if (isGzip(bytes)) return [[name.replace(/\.gz$/, ""), gunzipSync(bytes, { maxOutputLength: room })]];
    if (!name.endsWith(".zip")) return [[name, bytes]];
    return Object.entries(unzipSync(bytes, { filter: ({ originalSize }) => (room -= originalSize) >= 0 }));
  } catch {
    // A damaged or oversized archive costs only itself, not its mail.
    return [];
  }
}
