import type { SourceItem } from "../items";
import { readMbox } from "../mail/read-mbox";
import { shownUrl } from "../remote/redact";
import type { Archive } from "./archive";
import { DOWNLOAD_BYTES, spoolMbox } from "./spool";

/** The messages of an mbox that a site makes on request. It returns false if the site has none there. */
export async function* readExport(
  archive: Archive,
  address: string,
  method: "get" | "post" = "get",
): AsyncGenerator<SourceItem, boolean> {
  const reply = await archive.get(address, spoolMbox, { maxBytes: DOWNLOAD_BYTES, method });
  if (reply.status !== "ok") return false;
  try {
    yield* readMbox(shownUrl(new URL(address, archive.base)), reply.content.bytes());
    return true;
  } finally {
    await reply.content.close();
  }
}
