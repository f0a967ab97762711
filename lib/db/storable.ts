/** PostgreSQL refuses NUL in text, and lone surrogates in JSON. */
export function storable(text: string): string {
  return text.replaceAll("\0", "\uFFFD").toWellFormed();
}

// What JSON.stringify writes for those characters.
const UNSTORABLE = /\\u(?:0000|d[89a-f])/;

const mend = (_: string, value: unknown): unknown => (typeof value === "string" ? storable(value) : value);

/** JSON that PostgreSQL accepts. Cutting a text short can split a surrogate pair. */
export function storableJson(value: unknown): string {
  const json = JSON.stringify(value);
  return UNSTORABLE.test(json) ? JSON.stringify(value, mend) : json;
}

export function parseStorable(json: string): unknown {
  return JSON.parse(json, UNSTORABLE.test(json) ? mend : undefined);
}
