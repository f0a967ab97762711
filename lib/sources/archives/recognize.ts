import { linksIn } from "./links";
import { volumeEnd, volumesIn } from "./pipermail-volumes";

export type ArchiveKind = "pipermail" | "hyperkitty" | "public-inbox";

/** A list's archive, and which part of it an address names. With no `part`, it is the whole list. */
export type ArchiveAddress = {
  kind: ArchiveKind;
  base: URL;
  part?:
    | { type: "volume"; files: string[] }
    | { type: "page"; path: string }
    | { type: "export"; filter: Record<string, string> }
    | { type: "thread"; messageId: string };
};

// /archives/list/dev@example.org/, then latest, 2024/3/, thread/HASH/ or message/HASH/
const HYPERKITTY =
  /^(.*\/list\/[^/@]+(?:@|%40)[^/@]+)(?:\/(?:latest\/?|(\d{4})\/(\d\d?)\/?|(thread|message)\/(\w+)\/?)?)?$/;
// /pipermail/dev/2016-July.txt.gz, /pipermail/dev/2016-July/thread.html, /pipermail/dev/2016-July/012345.html
const PIPERMAIL =
  /^(.*\/)([\w-]+)(?:(\.txt(?:\.gz)?)|\/(?:(?:thread|subject|author|date|index)\.html|(\d+\.html))?)$/;
// /pipermail/dev/
const PIPERMAIL_INDEX = /^(.*\/pipermail\/[^/]+)(?:\/(?:index\.html)?)?$/;

/** What the address alone tells. */
export function recognizeAddress(url: URL): ArchiveAddress | null {
  const at = (path: string): URL => new URL(url.origin + path);
  const [, list, year, month, filter, hash] = HYPERKITTY.exec(url.pathname) ?? [];
  if (list) {
    const archive = { kind: "hyperkitty", base: at(`${list.replace("%40", "@")}/`) } as const;
    if (filter && hash) return { ...archive, part: { type: "export", filter: { [filter]: hash } } };
    if (!month) return archive;
    const day = (index: number): string => new Date(Date.UTC(Number(year), index)).toISOString().slice(0, 10);
    return {
      ...archive,
      part: { type: "export", filter: { start: day(Number(month) - 1), end: day(Number(month)) } },
    };
  }

  const [, folder, volume = "", extension, page] = PIPERMAIL.exec(url.pathname) ?? [];
  // A bare number is a year's volume only under /pipermail/: elsewhere it may be a paste or a build's log.
  if (folder && volumeEnd(volume) !== null && (/\D/.test(volume) || folder.includes("/pipermail/"))) {
    const files = extension ? [volume + extension] : [`${volume}.txt`, `${volume}.txt.gz`];
    const part = page
      ? ({ type: "page", path: `${volume}/${page}` } as const)
      : ({ type: "volume", files } as const);
    return { kind: "pipermail", base: at(folder), part };
  }
  const index = PIPERMAIL_INDEX.exec(url.pathname)?.[1];
  return index ? { kind: "pipermail", base: at(`${index}/`) } : null;
}

/** The folder that a page stands for: /dev/ for /dev, /dev/ and /dev/index.html. */
export function folderOf(url: URL): URL {
  return new URL(url.origin + url.pathname.replace(/(?:\/index\.html|\/)?$/, "/"));
}

/** What the page at the address tells. */
export function recognizePage(url: URL, html: string): ArchiveAddress | null {
  const folder = folderOf(url);
  if (volumesIn(html, folder).length > 0) return { kind: "pipermail", base: folder };
  // Every page of a public-inbox links to its list's feed.
  const feed = linksIn(html, folder).find((link) => link.url.pathname.endsWith("/new.atom"))?.url;
  const list = feed?.pathname.slice(0, -"new.atom".length);
  if (!list || !folder.pathname.startsWith(list)) return null;
  const [messageId = ""] = folder.pathname.slice(list.length).split("/");
  const base = new URL(url.origin + list);
  return {
    kind: "public-inbox",
    base,
    ...(/@|%40/.test(messageId) && { part: { type: "thread", messageId } }),
  };
}
