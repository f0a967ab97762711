import { CrashdexError, isCrashdexError } from "@/lib/model/errors";
import type { SourceItem } from "../items";
import { notFound, PAGE_BYTES } from "../remote/download";
import type { Archive } from "./archive";
import { linksIn } from "./links";
import { readByPeriod } from "./periods";
import { readExport } from "./read-export";

// /archives/list/dev@example.org/2024/3/
const MONTH_PAGE = /\/((?:19[7-9]|20\d)\d)\/(0?[1-9]|1[0-2])\/$/;

/** What the list's export gives for a filter: `start` and `end`, `thread` or `message`. */
export async function* readHyperkittyExport(
  archive: Archive,
  filter: Record<string, string | null>,
): AsyncIterable<SourceItem> {
  const query = new URLSearchParams(
    Object.entries(filter).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
  try {
    if (!(yield* readExport(archive, `export/mail.mbox.gz?${query}`))) throw notFound();
  } catch (error) {
    if (!isCrashdexError(error) || !/ answered 40[03]\b/.test(error.message)) throw error;
    throw new CrashdexError(
      "invalid-input",
      `${error.message} The list is private, or the site has turned export off.`,
    );
  }
}

async function firstDay(archive: Archive): Promise<string | null> {
  const reply = await archive.get(archive.base, (page) => page.text(), { maxBytes: PAGE_BYTES });
  if (reply.status !== "ok") throw notFound();
  const days = linksIn(reply.content, archive.base).flatMap(({ url }) => {
    const [, year, month] = MONTH_PAGE.exec(url.pathname) ?? [];
    return month ? [`${year}-${month.padStart(2, "0")}-01`] : [];
  });
  return days.sort()[0] ?? null;
}

export function readHyperkitty(archive: Archive, cursor?: unknown): AsyncIterable<SourceItem> {
  const site = { read: readHyperkittyExport.bind(null, archive), firstDay: () => firstDay(archive) };
  return readByPeriod(archive, site, cursor);
}
