import type { Invocation } from "@/lib/compilers";
import { crashed } from "@/lib/runs";
import type { Repeated } from "./repeat-crash";
import { compiled, type Trial } from "./runner";
import { withSteps } from "./types";
import { tryStep } from "./vary";

// a.c:1:2: error: unused variable 'b' [-Werror,-Wunused-variable]      … [-Werror=unused-variable]
const WARNING_AS_ERROR = /^.{0,2000}\berror: .{0,2000}\[-W.{1,100}\]$/m;

/** The user's command with all its flags. Null if it has no more, or if they keep it from reaching the crash here. */
export async function findExactStep(repeated: Repeated): Promise<Invocation | null> {
  const { exactStep } = repeated.compile;
  return exactStep && crashed(await tryStep(repeated, exactStep)) ? exactStep : null;
}

/** A sentence for each release that compiles the input only while warnings are not errors. */
export async function findNewWarnings(
  { runner, compile, crashes }: Repeated,
  exactStep: Invocation,
  releases: Trial[],
): Promise<string[]> {
  const notes = releases.filter(compiled).map(async ({ toolchain }) => {
    const { output } = await runner.run(toolchain, withSteps(compile, exactStep), crashes, { isQuick: true });
    const [error] = WARNING_AS_ERROR.exec(output) ?? [];
    return error ? `${toolchain.version} has a warning that your flags make an error: ${error}` : [];
  });
  return (await Promise.all(notes)).flat();
}
