import type { Signed } from "@/lib/signature";
import { upstreamOf } from "./projects";

type Draft = { title: string; body: string; tracker: string | null };

const HOME_FOLDERS = [
  // C:\Users\First Last\src, C:\\Users\\name, /mnt/c/Users/First Last/src
  /(?:\b[A-Z]:|\/mnt\/[a-z])[\\/]{1,2}Users[\\/]{1,2}(?:[^\\/\n:"']{1,64}(?=[\\/])|[^\\/\s:"']+)/gi,
  // /home/name, /usr/home/name, /Users/name
  /(?:\/(?:usr|var|export))?\/(?:home\d?|Users)\/[^/\s:"'()]+/g,
];

const LONGEST_TITLE = 150;
/** GitHub refuses a body over 65,536 characters, and the reproducer needs room too. */
const LONGEST_LOG = 50_000;

function withoutHomeFolders(text: string): string {
  return HOME_FOLDERS.reduce((rest, folder) => rest.replace(folder, "~"), text);
}

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function titleOf({ tool, kind, message, signal, pass, signature }: Signed): string {
  const cause = message?.split("\n", 1)[0] ?? signal ?? "Crash";
  const place = signature.topFrame ?? pass;
  const prefix = `${tool ? `[${tool}] ` : ""}${kind === "assertion" && message ? "Assertion failed: " : ""}`;
  const title = withoutHomeFolders(`${prefix}${cause}${place ? ` in ${place}` : ""}`);
  return title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE - 1)}…` : title;
}

/** `statedBuild` is the version that the user gave, for a log that has none. */
export function draftReport(crash: Signed, statedBuild: string): Draft {
  const { tool, build, target, pass, command, log } = crash;
  const version = [build.vendor, build.version, build.revision && `(${build.revision})`]
    .filter(Boolean)
    .join(" ");
  const facts = Object.entries({
    Version: version || statedBuild || `add the output of \`${tool ?? "the compiler"} --version\``,
    Target: target,
    Pass: pass,
  }).flatMap(([name, value]) => (value ? [`- ${name}: ${value}`] : []));
  const body = [
    facts.join("\n"),
    "### Reproducer",
    "Add the smallest input that crashes, or a Compiler Explorer link.",
    ...(command ? [fenced(command)] : []),
    "### Backtrace",
    fenced(log.length > LONGEST_LOG ? `${log.slice(0, LONGEST_LOG)}\n[cut]` : log.trim()),
  ].join("\n\n");
  return {
    title: titleOf(crash),
    body: withoutHomeFolders(body),
    tracker: upstreamOf(crash)?.tracker ?? null,
  };
}
