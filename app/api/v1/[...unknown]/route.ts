import { CrashdexError } from "@/lib/model/errors";
import { errorResponse } from "@/lib/server/route";

export function GET(): Response {
  return errorResponse(
    new CrashdexError("not-found", "There is no such route. /api/v1/openapi.json lists them."),
  );
}
