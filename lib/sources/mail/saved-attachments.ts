import { createReadStream, existsSync } from "node:fs";
import path from "node:path";
import { readWhole } from "../bytes/read-whole";
import type { MailOptions } from "./mail";

// …/attachments/20240105/0a1b2c3d/attachment-0001.html. A stranger wrote the link, so nothing else is opened.
const SCRUBBED_PATH = /\/(attachments\/\d{8}\/[\da-f]{8}\/\w[\w.-]*)$/;

/** In a saved copy of a pipermail site, attachments lie beside the monthly files and above the pages. */
export function savedAttachments(file: string): MailOptions["expandAttachment"] {
  return async (url) => {
    const relative = SCRUBBED_PATH.exec(url)?.[1];
    const saved =
      relative && [".", ".."].map((up) => path.join(path.dirname(file), up, relative)).find(existsSync);
    return saved ? readWhole(createReadStream(saved)) : null;
  };
}
