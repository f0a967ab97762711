import { openApiDocument } from "@/lib/contract/openapi";

export function GET(): Response {
  return Response.json(openApiDocument());
}
