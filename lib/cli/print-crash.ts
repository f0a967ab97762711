import type { CrashJson } from "@/lib/contract/crash";
import { baseName } from "@/lib/model/base-name";
import { print, printTable } from "./output";

const FRAMES_SHOWN = 12;

/** Labelled values, without those that are unknown. */
export function printFacts(facts: Record<string, string | null>): void {
  printTable(
    Object.entries(facts).flatMap(([label, value]) => (value ? [[label, value]] : [])),
    "  ",
  );
}

export function printCrash(crash: CrashJson): void {
  printFacts({
    Cause: crash.kind === "signal" && crash.signal ? `signal ${crash.signal}` : crash.kind,
    Message: crash.message,
    [crash.tool ? "Tool" : "Version"]: [crash.tool, crash.version].filter(Boolean).join(" "),
    Source: crash.source,
    Target: crash.target,
    Pass: crash.pass,
    Signature: crash.signature,
    Broad: crash.broadReason,
  });
  const meaningful = crash.frames.filter((frame) => frame.role !== "noise");
  for (const frame of meaningful.slice(0, FRAMES_SHOWN)) {
    const place = frame.file ? `  ${baseName(frame.file)}${frame.line ? `:${frame.line}` : ""}` : "";
    print(`  ${frame.role === "signature" ? "*" : " "} ${frame.function}${place}`);
  }
  if (meaningful.length > FRAMES_SHOWN) print(`    and ${meaningful.length - FRAMES_SHOWN} more`);
  if (crash.framesCut > 0) print(`    ${crash.framesCut} frames past the limit were cut`);
}
