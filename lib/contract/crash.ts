import { z } from "zod";
import type { Signed } from "@/lib/signature/sign-crash";

const frameSchema = z.object({
  function: z.string().nullable().describe("Without arguments; null where the frame has no symbol"),
  file: z.string().nullable(),
  line: z.int().nullable(),
  module: z.string().nullable(),
  lostBefore: z.int().describe("Frames that the log lost just above this one"),
  role: z.string().describe("signature, meaningful or noise"),
  reason: z.string().describe("Why the frame was kept or skipped"),
});

export const crashSchema = z.object({
  kind: z.string().describe("assertion, unreachable, fatal-error, signal, or another producer's kind"),
  message: z.string().nullable(),
  signal: z.string().nullable(),
  signature: z.string().describe("Equal strings mean equal signatures"),
  broadReason: z.string().nullable().describe("Why the signature says too little to join reports"),
  topFrame: z.string().nullable().describe("The first meaningful function, without arguments"),
  frames: z.array(frameSchema).describe("Innermost first"),
  framesCut: z.int().describe("Frames dropped past the limit"),
  entries: z.array(z.string()).describe("The stack dump's entries, outermost first"),
  command: z.string().nullable(),
  tool: z.string().nullable(),
  version: z.string().nullable(),
  revision: z.string().nullable(),
  target: z.string().nullable(),
  pass: z.string().nullable().describe("The innermost pass that was running"),
});

export type CrashJson = z.infer<typeof crashSchema>;

export function toCrashJson({ signature, ...crash }: Signed): CrashJson {
  return {
    kind: crash.kind,
    message: crash.message,
    signal: crash.signal,
    signature: signature.text,
    broadReason: signature.broadReason,
    topFrame: signature.topFrame,
    frames: crash.frames.map((frame, index) => ({
      function: frame.function,
      file: frame.file,
      line: frame.line,
      module: frame.module,
      lostBefore: frame.lostBefore,
      role: signature.frames[index]?.role ?? "noise",
      reason: signature.frames[index]?.reason ?? "",
    })),
    framesCut: crash.framesCut,
    entries: crash.entries.map((entry) => entry.text),
    command: crash.command,
    tool: crash.tool,
    version: crash.build.version,
    revision: crash.build.revision,
    target: crash.target,
    pass: crash.pass,
  };
}
