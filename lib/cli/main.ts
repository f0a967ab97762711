import { setFlagsFromString } from "node:v8";
import { CommanderError } from "commander";
import { explainOutage } from "@/lib/db/outage";
import { isCrashdexError, messageOf } from "@/lib/model/errors";
import { finish } from "./finish";
import { warn } from "./output";
import { createProgram } from "./program";

const FAILED = 1;
const WRONG_USAGE = 2;

function report(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  warn(`crashdex: ${messageOf(explainOutage(error) ?? error).trim()}`);
  return isCrashdexError(error) && error.code === "invalid-input" ? WRONG_USAGE : FAILED;
}

// On a machine with much memory, V8 would let garbage grow to several times the live heap.
setFlagsFromString("--heap-growing-percent=50");

// As when piped into `head`.
process.stdout.on("error", (error: NodeJS.ErrnoException) =>
  process.exit(error.code === "EPIPE" ? 0 : FAILED),
);

try {
  await (await createProgram(process.argv[2])).parseAsync();
} catch (error) {
  process.exitCode = report(error);
} finally {
  await finish();
}
