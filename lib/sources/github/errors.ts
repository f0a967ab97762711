import { RequestError } from "octokit";
import { CrashdexError, type ErrorCode, isCrashdexError, messageOf } from "@/lib/model/errors";
import { redact } from "../remote/redact";

/** Octokit's errors hold the whole request, so only the status and a redacted message are passed on. */
export class GithubError extends CrashdexError {
  constructor(
    code: ErrorCode,
    message: string,
    readonly status: number | null,
  ) {
    super(code, redact(message));
  }
}

export function explainGithubError(error: unknown, hasToken: boolean): CrashdexError {
  if (isCrashdexError(error)) return error;
  if (error instanceof Error && isCrashdexError(error.cause)) return error.cause;
  if (!(error instanceof RequestError) || !error.response) {
    return new GithubError("unavailable", `Could not reach GitHub: ${messageOf(error)}.`, null);
  }
  const { status } = error;
  if (status === 401) {
    const message = hasToken
      ? "GitHub refused GITHUB_TOKEN. It may have expired or been revoked."
      : "This GitHub answers only with a token. Set GITHUB_TOKEN.";
    return new GithubError("forbidden", message, status);
  }
  if (status === 404) {
    const access = hasToken ? "GITHUB_TOKEN may not read it" : "it is private and GITHUB_TOKEN is not set";
    return new GithubError("not-found", `GitHub does not have this, or ${access}.`, status);
  }
  if (status >= 500) return new GithubError("unavailable", `GitHub answered ${status}.`, status);
  // Issues are disabled for this repo - https://docs.github.com/v3/issues/
  const said = redact(error.message)
    .replace(/ - https:\S+$/, "")
    .slice(0, 300);
  return new GithubError(
    status === 403 ? "forbidden" : "invalid-input",
    `GitHub answered ${status}: ${said}`,
    status,
  );
}

/** How GitHub answers a request that takes it over ten seconds. */
export const TIMED_OUT = [502, 504];

/** GitHub is there, and cannot put this reply together. A smaller one, or another issue's, may work. */
export function failsToBuild(error: unknown): boolean {
  return hasStatus(error, 500, ...TIMED_OUT) || (isCrashdexError(error) && error.code === "too-large");
}

export function hasStatus(error: unknown, ...statuses: number[]): error is GithubError {
  return error instanceof GithubError && error.status !== null && statuses.includes(error.status);
}
