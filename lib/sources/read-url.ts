import { CrashdexError } from "@/lib/model/errors";
import { readArchive } from "./archives/read-archive";
import { recognizeAddress, recognizePage } from "./archives/recognize";
import { DOWNLOAD_BYTES, spool } from "./archives/spool";
import { connectGithub } from "./github/client";
import { parseGithubLocation } from "./github/location";
import { readIssue } from "./github/read-issue";
import { readRepository } from "./github/read-repository";
import type { SourceItem } from "./items";
import { withLinkedReproducers } from "./linked/with-linked-reproducers";
import { readStream } from "./read-stream";
import { download, notFound } from "./remote/download";
import { under } from "./remote/fetch-within";
import type { RemoteOptions } from "./remote/options";
import { parseWebUrl } from "./remote/parse-url";
import { markedByNetwork } from "./remote/public-place";
import { failure, shownUrl } from "./remote/redact";

type UrlOptions = RemoteOptions & { repo?: string };

/** Reads a GitHub issue or repository, all or part of a list's archive, or a file. It throws only when stopped. */
export async function* readUrl(address: string, options: UrlOptions = {}): AsyncIterable<SourceItem> {
  try {
    const items = readAddress(address, options);
    for await (const item of options.fetchReproducers ? withLinkedReproducers(items, options) : items) {
      if (item.type !== "checkpoint") yield item;
    }
  } catch (error) {
    options.signal?.throwIfAborted();
    const url = URL.parse(address);
    yield failure(url ? shownUrl(url) : address, error);
  }
}

async function* readAddress(address: string, options: UrlOptions): AsyncIterable<SourceItem> {
  const location = parseGithubLocation(address);
  if (location) {
    const github = connectGithub(options);
    if (location.number === null) yield* readRepository(github, location.repo);
    else yield* await readIssue(github, location.repo, location.number);
    return;
  }
  const url = parseWebUrl(address);
  if (url.pathname.endsWith(".git")) {
    throw new CrashdexError(
      "invalid-input",
      "Git history is read by a sync: give this address to `crashdex source add`.",
    );
  }
  const archive = recognizeAddress(url);
  yield* archive ? markedByNetwork(url, readArchive(archive, options)) : readByContent(url, options);
}

async function* readByContent(url: URL, options: UrlOptions): AsyncIterable<SourceItem> {
  const scope = under(new URL("/", url));
  const reply = await download(url, spool, { ...options, scope, maxBytes: DOWNLOAD_BYTES });
  if (reply.status !== "ok") throw notFound();
  const file = reply.content;
  try {
    const start = await file.textAt(0);
    const archive = start.startsWith("<") ? recognizePage(url, start) : null;
    yield* archive
      ? markedByNetwork(url, readArchive(archive, options))
      : readStream(shownUrl(url), file.bytes(), { repo: options.repo });
  } finally {
    await file.close();
  }
}
