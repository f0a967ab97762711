import type { Attachment } from "@/lib/model/thread";
import { findCommands } from "../commands";
import type { OwnPost } from "../posts";
import type { ReproducerFile } from "../types";
import { type Candidate, saysReduced } from "./candidate";
import { attachmentsInLink } from "./explorer-state";
import { claimedLanguage, detectLanguage } from "./language";
import { isOutput } from "./lines";
import { findReproducerLinks } from "./links";
import { isNeverInput } from "./not-input";

// crash.log, backtrace.txt, fix.patch, .config
const NOT_INPUT_NAME =
  /\.(?:log|out|err|patch|diff|config|ips|dmp|pdf|png|jpe?g|mp4|mov)(?:\.(?:txt|gz))?$|(?:trace|log|output|stderr|stack_?dump|error)s?\.txt$/i;
const SCRIPT_NAME = /\.(?:sh|bat|cmd)(?:\.(?:txt|gz))?$/i;
// "Full output: https://gist…"
const CALLED_A_LOG =
  /\b(?:output|logs?|(?:back|stack) ?trace|stack dump)\b[^.\n]{0,30}\n?.{0,30}https?:\S*$/i;
const MOST_LINKS = 50;
const MOST_UNPACKED_LINKS = 20;

/** The reproducers that a post links to, with what was fetched from there, and those attached to it. `unpacked` are the thread's links whose state was read. */
export function readAttached({ index, post, text }: OwnPost, unpacked: Set<string>): Candidate[] {
  const attachments = post.attachments ?? [];
  const toCandidate = (link: Candidate["link"], own: Attachment[], words: string): Candidate => ({
    files: own.flatMap(toFile),
    link,
    command: own.find(({ command }) => command)?.command ?? commandInScript(own),
    author: post.author,
    post: index,
    reduced: saysReduced(words.replaceAll("_", " ")),
    completeness: link && SCRIPT_NAME.test(link.url) ? "fragment" : "offered",
  });

  const behind = (link: string): Attachment[] => {
    const fetched = attachments.filter(({ url }) => url === link);
    if (fetched.length > 0 || !link.includes("/clientstate/")) return fetched;
    // A repeated link joins the first, which has the files.
    if (unpacked.has(link) || unpacked.size >= MOST_UNPACKED_LINKS) return [];
    unpacked.add(link);
    return attachmentsInLink(link);
  };

  const linked = findReproducerLinks(text)
    .slice(0, MOST_LINKS)
    .filter(({ url }) => !NOT_INPUT_NAME.test(url))
    .filter(({ kind, url }) => kind !== "gist" || !isCalledALog(wordsAround(text, url)))
    .map((link) => toCandidate(link, behind(link.url), wordsAround(text, link.url)));
  const sent = attachments.filter(({ url }) => url === undefined);
  const mailed = toCandidate(null, sent, sent.map(({ name }) => name).join(" "));
  return mailed.files.length > 0 ? [mailed, ...linked] : linked;
}

function isCalledALog(words: string): boolean {
  return CALLED_A_LOG.test(words) && !/repro|source|input|test ?case/i.test(words);
}

function toFile({ name, text }: Attachment): ReproducerFile[] {
  if (NOT_INPUT_NAME.test(name) || SCRIPT_NAME.test(name)) return [];
  const claim = claimedLanguage(name);
  if (!claim && text.split("\n", 50).some(isOutput)) return [];
  const language = detectLanguage(text, [claim]) ?? claim;
  return language && (claim || !isNeverInput({ text, tag: "", intro: "" }, language))
    ? [{ name, language, text }]
    : [];
}

/** Clang writes a script beside each preprocessed source, and its last line is the crashing command. */
function commandInScript(attachments: Attachment[]): string | null {
  const script = attachments.find(({ name }) => SCRIPT_NAME.test(name));
  return findCommands(script?.text ?? "").at(-1)?.command ?? null;
}

function wordsAround(text: string, url: string): string {
  const end = text.indexOf(url) + url.length;
  const lines = text
    .slice(Math.max(0, end - url.length - 200), end)
    .split("\n")
    .filter(Boolean);
  const own = lines.at(-1) ?? "";
  return /^\W*http/.test(own) ? lines.slice(-2).join("\n") : own;
}
