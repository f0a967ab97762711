import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { explainOutage } from "@/lib/db/outage";
import { isCrashdexError, messageOf } from "@/lib/model/errors";
import { finish } from "./finish";
import { warn } from "./output";
import { createProgram } from "./program";
import { startWorkers } from "./start-workers";

const FAILED = 1;
const WRONG_USAGE = 2;

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  warn(`crashdex: ${messageOf(explainOutage(error) ?? error).trim()}`);
  return isCrashdexError(error) && error.code === "invalid-input" ? WRONG_USAGE : FAILED;
}

// On a machine with much memory, V8 would let garbage grow to several times the live heap.
setFlagsFromString("--heap-growing-percent=50");

// When the reader leaves early, as `head` does, a command that only prints is done. One whose status
// CI relies on goes on unheard, so that a closed pipe never hides a new crash or an input that failed.
const ONLY_PRINTS = ["search", "show", "stats", "help", "--help"];
process.stderr.on("error", () => undefined);
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exit(FAILED);
  if (ONLY_PRINTS.includes(process.argv[2] ?? "")) process.exit(0);
});

startWorkers();

try {
  await (await createProgram(process.argv[2])).parseAsync();
} catch (error) {
  process.exitCode = report(error);
} finally {
  await finish();
}
