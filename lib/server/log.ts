import { type Logger, pino } from "pino";
import { settings } from "@/lib/settings";

let logger: Logger | undefined;

/** One JSON object a line, on standard error. */
export function log(): Logger {
  return (logger ??= pino(
    {
      level: settings().CRASHDEX_LOG_LEVEL,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    process.stderr,
  ));
}
