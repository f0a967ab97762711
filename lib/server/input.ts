import type { z } from "zod";
import { CrashdexError, messageOf } from "@/lib/model/errors";
import { LIMITS, megabytes } from "@/lib/model/limits";

/** JSON spells a control character in six bytes, so a paste within its limit can be this large on the wire. */
const LARGEST_JSON_BYTES = 6 * LIMITS.pasteBytes + 1024;

function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    [path.join("."), message].filter(Boolean).join(": "),
  );
  throw new CrashdexError("invalid-input", problems.slice(0, 5).join("; "));
}

async function readBody(request: Request): Promise<string> {
  const tooLarge = new CrashdexError(
    "too-large",
    `The request is too large: a paste may have ${megabytes(LIMITS.pasteBytes)}.`,
  );
  if (Number(request.headers.get("content-length")) > LARGEST_JSON_BYTES) throw tooLarge;
  let size = 0;
  const capped = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_JSON_BYTES) throw tooLarge;
      stream.enqueue(chunk);
    },
  });
  return new Response(request.body?.pipeThrough(capped)).text();
}

export async function readJson<T>(request: Request, schema: z.ZodType<T>): Promise<T> {
  const body = await readBody(request);
  let value: unknown;
  try {
    value = JSON.parse(body);
  } catch (error) {
    throw new CrashdexError("invalid-input", `The body is not JSON: ${messageOf(error)}`);
  }
  return validate(schema, value);
}

export function readQuery<T>(request: Request, schema: z.ZodType<T>): T {
  return validate(schema, Object.fromEntries(new URL(request.url).searchParams));
}
