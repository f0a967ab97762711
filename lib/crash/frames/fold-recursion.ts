const LONGEST_CYCLE = 64;
/** A few nested calls are ordinary in a compiler, and worth seeing. */
const FEWEST_TIMES = 3;
const FEWEST_FRAMES = 16;

export type Kept = { index: number; recursion: { length: number; times: number } | null };

function cycleAt(ids: number[], start: number): Kept["recursion"] {
  for (let length = 1; length <= LONGEST_CYCLE && start + length * FEWEST_TIMES <= ids.length; length++) {
    let end = start + length;
    while (end < ids.length && ids[end] === ids[end - length]) end++;
    const times = Math.floor((end - start) / length);
    if (times >= FEWEST_TIMES && times * length >= FEWEST_FRAMES) return { length, times };
  }
  return null;
}

/** Which frames remain when each long recursion is kept once. Equal keys mean the same call. */
export function foldRecursion(keys: string[]): Kept[] {
  if (keys.length < FEWEST_FRAMES) return keys.map((_, index) => ({ index, recursion: null }));
  const idsByKey = new Map(keys.map((key, index) => [key, index]));
  const ids = keys.map((key) => idsByKey.get(key) ?? -1);
  const kept: Kept[] = [];
  for (let index = 0; index < ids.length;) {
    const recursion = cycleAt(ids, index);
    const { length, times } = recursion ?? { length: 1, times: 1 };
    for (let offset = 0; offset < length; offset++) {
      kept.push({ index: index + offset, recursion: offset === 0 ? recursion : null });
    }
    index += length * times;
  }
  return kept;
}
