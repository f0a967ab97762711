import { CrashdexError, isCrashdexError, messageOf } from "@/lib/model/errors";

// Errors arrive from the socket, from pg and wrapped by Prisma, and only their words are common to all.
const OUTAGES: [RegExp, string][] = [
  [/No space left on device|ENOSPC|Disk quota exceeded/, "The disk is full. Free some space, and try again."],
  [
    /Can't reach database server|ECONNREFUSED|connection timeout|the database system is/,
    "The database cannot be reached. Check that it runs, and that DATABASE_URL is right.",
  ],
  [
    /Connection terminated|closed the connection|terminating connection|connection error|ECONNRESET|EPIPE/,
    "The connection to the database was lost. What was acknowledged is kept: try again.",
  ],
];

/** The error in an operator's words, if it means that the database is lost or its disk is full. */
export function explainOutage(error: unknown): CrashdexError | null {
  if (isCrashdexError(error)) return error.code === "unavailable" ? error : null;
  const words = `${messageOf(error)} ${(error as NodeJS.ErrnoException | null)?.code}`;
  const outage = OUTAGES.find(([pattern]) => pattern.test(words));
  return outage ? new CrashdexError("unavailable", outage[1], { cause: error }) : null;
}
