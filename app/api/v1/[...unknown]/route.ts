import { CrashdexError } from "@/lib/contract/errors";
import { errorResponse } from "@/lib/http/route";

export function GET(): Response {
  return errorResponse(
    new CrashdexError("not-found", "There is no such route. /api/v1/openapi.json lists them."),
  );
}
