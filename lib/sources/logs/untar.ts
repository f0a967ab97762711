import { extract } from "tar-stream";
import { isCrashdexError, messageOf } from "@/lib/model/errors";
import type { Bytes } from "../bytes/peek";
import type { PackedFile } from "./unpack";

/** The plain files of a tar, as it streams by. */
export async function* untar(bytes: Bytes): AsyncIterable<PackedFile> {
  const tar = extract();
  async function feed(): Promise<void> {
    for await (const chunk of bytes) {
      if (tar.destroyed) return;
      if (!tar.write(chunk)) await new Promise<void>((resolve) => tar.once("drain", resolve));
    }
    tar.end(null);
  }
  feed().catch((error: Error) => tar.destroy(error));
  try {
    for await (const entry of tar) {
      const content = (entry as Bytes)[Symbol.asyncIterator]();
      // Without `return`, since closing one file would close the whole archive.
      const open: Bytes = { [Symbol.asyncIterator]: () => ({ next: () => content.next() }) };
      if (entry.header.type === "file") yield { name: entry.header.name, bytes: open };
      while (!(await content.next()).done);
    }
  } catch (error) {
    if (isCrashdexError(error)) throw error;
    throw new Error(`The tar data is cut short or damaged (${messageOf(error)}).`);
  }
}
