import { explainOutage } from "@/lib/db/outage";
import { CrashdexError, ERROR_STATUS, isCrashdexError } from "@/lib/model/errors";
import { log } from "./log";

export function errorResponse(thrown: unknown): Response {
  const error = isCrashdexError(thrown)
    ? thrown
    : (explainOutage(thrown) ??
      new CrashdexError("internal", "Something went wrong. The server's log says what."));
  const status = ERROR_STATUS[error.code];
  if (status >= 500) log().error({ err: thrown }, "request failed");
  const headers = error.code === "rate-limited" ? { "retry-after": "60" } : undefined;
  return Response.json({ error: { code: error.code, message: error.message } }, { status, headers });
}

/** A route handler that answers with JSON, or with the one error shape when it throws. */
export function route<Context = unknown>(
  handle: (request: Request, context: Context) => Promise<unknown>,
): (request: Request, context: Context) => Promise<Response> {
  return async (request, context) => {
    try {
      const result = await handle(request, context);
      return result instanceof Response ? result : Response.json(result);
    } catch (error) {
      return errorResponse(error);
    }
  };
}
