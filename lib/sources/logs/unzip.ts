import { Unzip, UnzipInflate } from "fflate";
import { messageOf } from "@/lib/model/errors";
import type { Bytes } from "../bytes/peek";
import type { PackedFile } from "./unpack";

/** Deflate expands at most a thousandfold, so this bounds what one step holds in memory. */
const STEP_BYTES = 16 * 1024;
/** A zip ends with this record and a comment of up to 64 KB. */
const END_RECORD = "PK\x05\x06";
const TAIL_BYTES = 66 * 1024;

/** A file's name, then its bytes, or the reason why there are no more. */
type Piece = string | Uint8Array | Error;

async function* readPieces(bytes: Bytes): AsyncGenerator<Piece> {
  const pieces: Piece[] = [];
  const zip = new Unzip((file) => {
    pieces.push(file.name.replaceAll("\\", "/"));
    file.ondata = (error, data) =>
      pieces.push(error ? new Error(`It is damaged or encrypted (${error.message}).`) : data);
    if (file.compression === 0 || file.compression === UnzipInflate.compression) file.start();
    else pieces.push(new Error("It is packed by another method than deflate. Unpack it first."));
  });
  zip.register(UnzipInflate);
  const decoder = new TextDecoder("latin1");
  let tail = "";
  try {
    for await (const chunk of bytes) {
      tail = (tail + decoder.decode(chunk.subarray(-TAIL_BYTES))).slice(-TAIL_BYTES);
      for (let at = 0; at < chunk.length; at += STEP_BYTES) {
        zip.push(chunk.subarray(at, at + STEP_BYTES));
        yield* pieces.splice(0);
      }
    }
    zip.push(new Uint8Array(), true);
    yield* pieces;
    if (!tail.includes(END_RECORD)) throw new Error("its list of files is missing");
  } catch (error) {
    throw new Error(`The zip data is cut short or damaged (${messageOf(error)}).`);
  }
}

/** The files of a zip, as it streams by. */
export async function* unzip(bytes: Bytes): AsyncIterable<PackedFile> {
  const pieces = readPieces(bytes);
  let next = await pieces.next();
  async function* content(): Bytes {
    for (
      next = await pieces.next();
      !next.done && typeof next.value !== "string";
      next = await pieces.next()
    ) {
      if (next.value instanceof Error) throw next.value;
      yield next.value;
    }
  }
  while (!next.done) {
    const current = next;
    if (typeof current.value === "string" && !current.value.endsWith("/"))
      yield { name: current.value, bytes: content() };
    // Passes over whatever the reader left unread.
    if (next === current) next = await pieces.next();
  }
}
