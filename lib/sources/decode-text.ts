/** The encoding that a byte-order mark names. Text without one is UTF-8. */
export function markedEncoding(bytes: Uint8Array): string | null {
  const start = Buffer.from(bytes.subarray(0, 3)).toString("hex");
  if (start.startsWith("fffe")) return "utf-16le";
  if (start.startsWith("feff")) return "utf-16be";
  return start === "efbbbf" ? "utf-8" : null;
}

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(markedEncoding(bytes) ?? "utf-8").decode(bytes);
}

export function plainLineEndings(text: string): string {
  return text.replace(/\r\r?\n?/g, "\n");
}
