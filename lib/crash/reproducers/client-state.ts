import { strFromU8, unzlibSync } from "fflate";
import { z } from "zod";
import type { ReproducerFile } from "../types";
import { claimedLanguage, detectLanguage } from "./language";

const stateSchema = z.object({
  sessions: z.array(
    z.object({ language: z.string().nullish(), filename: z.string().nullish(), source: z.string() }),
  ),
});
const ZLIB_START = 0x78;
/** Deflate expands at most a thousandfold, and browsers' addresses are shorter than this. */
const LONGEST_STATE = 16 * 1024;

/** The sources that a Compiler Explorer `/clientstate/` link carries in itself. */
export function filesInLink(url: string): ReproducerFile[] {
  const encoded = url.split("/clientstate/")[1];
  if (!encoded) return [];
  try {
    const base64 = decodeURIComponent(encoded).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    const isPacked = bytes[0] === ZLIB_START;
    if (isPacked && bytes.length > LONGEST_STATE) return [];
    const { sessions } = stateSchema.parse(JSON.parse(strFromU8(isPacked ? unzlibSync(bytes) : bytes)));
    return sessions.map(({ language, filename, source }) => ({
      name: filename ?? null,
      language: detectLanguage(source, [claimedLanguage(language ?? "")]) ?? "text",
      text: source.trimEnd(),
    }));
  } catch {
    // A link that was cut short is still listed as a link.
    return [];
  }
}
