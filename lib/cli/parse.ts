import { Command } from "commander";
import { type CrashJson } from "@/lib/contract/crash";
import { readCrashes } from "@/lib/crash";
import { signCrash, toCrashJson } from "@/lib/signature";
import { print, printJson, warn } from "./output";
import { printCrash } from "./print-crash";
import { readLogs } from "./read-logs";

function printCrashes(file: string, crashes: CrashJson[]): void {
  if (crashes.length === 0)
    print(`${file}: no crash found. Looked for a backtrace, an assertion and a fatal error.`);
  for (const [index, crash] of crashes.entries()) {
    print(crashes.length > 1 ? `${file}, crash ${index + 1} of ${crashes.length}` : file);
    printCrash(crash);
    print();
  }
}

async function parse(files: string[], { json }: { json?: boolean }): Promise<void> {
  const crashes: CrashJson[] = [];
  for await (const log of readLogs(files)) {
    if ("problem" in log) {
      warn(`${log.file}: ${log.problem}`);
      process.exitCode = 1;
      continue;
    }
    for (const crash of readCrashes(log.text))
      crashes.push(toCrashJson({ ...crash, signature: signCrash(crash) }));
    if (log.isContinued) continue;
    if (json) printJson({ file: log.file, crashes: crashes.splice(0) });
    else printCrashes(log.file, crashes.splice(0));
  }
}

export const command = new Command("parse")
  .description("Show the crashes in logs. Uses no database")
  .argument("<file...>", "logs of any size, folders, .gz, .zip and .tar.gz, or - for standard input")
  .option("--json", "print a line of JSON for each file")
  .action(parse);
