import type { Format } from "./format";
import { FORMATS } from "./table";

/** The formats that a text may hold, and for each line those that have a marker on it. */
export type MarkedLines = { formats: Format[]; byLine: (Format[] | undefined)[] };

type Marker = { text: string; format: Format };

/** A hash of the last three characters: five bits of each. */
const HASHES = 1 << 15;
const roll = (hash: number, text: string, index: number): number =>
  ((hash << 5) ^ text.charCodeAt(index)) & (HASHES - 1);
const hashOf = (text: string): number => [0, 1, 2].reduce((hash, index) => roll(hash, text, index), 0);

// One pass with this table takes a fraction of the time of a search for each of a hundred markers.
const MARKERS = new Map<number, Marker[]>();
const STARTS_MARKER = new Uint8Array(HASHES);
for (const format of FORMATS) {
  for (const text of format.markers) {
    MARKERS.set(hashOf(text), [...(MARKERS.get(hashOf(text)) ?? []), { text, format }]);
    STARTS_MARKER[hashOf(text)] = 1;
  }
}

function formatsOn(line: string): Format[] | undefined {
  let formats: Format[] | undefined;
  let hash = 0;
  for (let index = 0; index < line.length; index++) {
    hash = roll(hash, line, index);
    if (STARTS_MARKER[hash] === 0) continue;
    for (const { text, format } of MARKERS.get(hash) ?? []) {
      if (line.startsWith(text, index - 2) && !formats?.includes(format)) (formats ??= []).push(format);
    }
  }
  return formats;
}

export function markLines(lines: string[]): MarkedLines {
  const byLine = lines.map(formatsOn);
  const found = new Set<Format>();
  for (const formats of byLine) formats?.forEach((format) => found.add(format));
  return { formats: FORMATS.filter((format) => format.isAlwaysRead ?? found.has(format)), byLine };
}
