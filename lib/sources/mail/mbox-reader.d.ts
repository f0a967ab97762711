declare module "mbox-reader" {
  import type { Readable } from "node:stream";

  export function mboxReader(
    source: Readable,
  ): AsyncIterable<{ content: Buffer; time: Date | false; headers: Map<string, string[]> }>;
}
