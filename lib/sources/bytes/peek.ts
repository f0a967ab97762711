export type Bytes = AsyncIterable<Uint8Array>;

/** The start of a stream, and the whole stream again. A read error waits until the reader reaches it. */
export async function peek(bytes: Bytes, size: number): Promise<{ head: Uint8Array; bytes: Bytes }> {
  const source = bytes[Symbol.asyncIterator]();
  const chunks: Uint8Array[] = [];
  let failure: { error: unknown } | undefined;
  try {
    for (let length = 0; length < size;) {
      const next = await source.next();
      if (next.done) break;
      chunks.push(next.value);
      length += next.value.length;
    }
  } catch (error) {
    if (chunks.length === 0) throw error;
    failure = { error };
  }

  async function* replay(): Bytes {
    try {
      yield* chunks;
      if (failure) throw failure.error;
      yield* { [Symbol.asyncIterator]: () => source };
    } finally {
      await source.return?.();
    }
  }
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  const head = new Uint8Array(Math.min(length, size));
  chunks.reduce((at, chunk) => {
    head.set(chunk.subarray(0, head.length - at), at);
    return at + chunk.length;
  }, 0);
  return { head, bytes: replay() };
}
