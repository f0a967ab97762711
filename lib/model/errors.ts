export const ERROR_STATUS = {
  "invalid-input": 400,
  unauthenticated: 401,
  forbidden: 403,
  "not-found": 404,
  conflict: 409,
  "too-large": 413,
  "rate-limited": 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure whose message is written for the user. The API, the CLI and the pages show it as it is. */
export class CrashdexError extends Error {
  override readonly name = "CrashdexError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Ends the error for an input that names no repository. A form shows its own words in its place. */
export const ASK_FOR_REPO = "Pass --repo OWNER/NAME.";

/** Next bundles this module once for each route, so `instanceof` cannot be relied on. */
export function isCrashdexError(error: unknown): error is CrashdexError {
  return error instanceof Error && error.name === "CrashdexError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
