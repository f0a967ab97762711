import type { Dirent } from "node:fs";
import { readdir } from "node:fs/promises";

/** What lies beside reports in a folder without being one. Named on its own, such a file is still read. */
const NOT_A_REPORT =
  /^(?:\..*|(?:readme|licen[cs]e|copying|changelog|notice)(?:\.\w+)?|thumbs\.db|desktop\.ini|__MACOSX|node_modules|.*~|.*\.(?:png|jpe?g|gif|msf))$/i;
const PIPERMAIL_LISTINGS = /^(?:(?:index|thread|subject|author|date)\.html|attachments)$/;
// 2016-July.txt.gz, or a month's thread.html
const PIPERMAIL_SIGN = /^(?:\d{4}-[A-Z][a-z]+\.txt(?:\.gz)?|thread\.html)$/;

const collator = new Intl.Collator("en", { numeric: true });

/** In the order that a person would count them. */
export async function listEntries(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  return entries.sort((a, b) => collator.compare(a.name, b.name));
}

/** The entries of a folder that may hold reports. */
export async function listFolder(folder: string): Promise<Dirent[]> {
  const entries = await listEntries(folder);
  const names = entries.map(({ name }) => name);
  const isMaildir = names.includes("cur") && names.includes("new");
  const isPipermail = names.some((name) => PIPERMAIL_SIGN.test(name));

  // A Maildir's "tmp" holds half-written mail, its loose files are indexes, and its subfolders start with a dot.
  const isWanted = (entry: Dirent): boolean =>
    isMaildir
      ? entry.isDirectory() && entry.name !== "tmp"
      : !NOT_A_REPORT.test(entry.name) && !(isPipermail && PIPERMAIL_LISTINGS.test(entry.name));
  return entries.filter(isWanted);
}
