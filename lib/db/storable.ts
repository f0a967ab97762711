/** PostgreSQL refuses NUL in text, and lone surrogates in JSON. */
export function storable(text: string): string {
  return text.replaceAll("\0", "\uFFFD").toWellFormed();
}
