import { on } from "node:events";
import { pipeline, Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import busboy, { type FileInfo } from "busboy";

type Upload = { name: string; bytes: AsyncIterable<Buffer> };

/** The files of a multipart request, or else its body as one file called `name`. Nothing is held in memory. */
export async function* readUploads(request: Request, name: string): AsyncIterable<Upload> {
  const body = request.body ? Readable.fromWeb(request.body as ReadableStream) : Readable.from([]);
  const type = request.headers.get("content-type") ?? "";
  if (!/^multipart\/form-data;.*boundary=/i.test(type)) return yield { name, bytes: body };
  const parser = busboy({ headers: { "content-type": type }, defParamCharset: "utf8" });
  // A file's error is also the parser's, and is thrown from the loop.
  parser.on("file", (_, file) => file.on("error", () => {}));
  const files = on(parser, "file", { close: ["close"] }) as AsyncIterable<[string, Readable, FileInfo]>;
  pipeline(body, parser, () => {});
  for await (const [, file, { filename }] of files) {
    yield { name: filename || name, bytes: file.iterator({ destroyOnReturn: false }) };
    // The next file comes only once this one is drained, even if its reader gave up.
    file.resume();
  }
}
