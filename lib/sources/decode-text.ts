import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** UTF-8, unless a byte-order mark says otherwise, as it does in what PowerShell saves. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, "utf-8");
}

export function plainLineEndings(text: string): string {
  return text.replace(/\r\r?\n?/g, "\n");
}
