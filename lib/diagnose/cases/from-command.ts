import path from "node:path";
import { join } from "shlex";
import { diagnosingOf } from "@/lib/compilers";
import { CrashdexError } from "@/lib/model/errors";
import { readInvocations } from "@/lib/reproduce";
import { findOnPath } from "@/lib/sandbox";
import type { CrashCase } from "../types";
import { readCommand, withResponseFiles } from "./read-command";
import { readIfFile, wholeMachine } from "./user-files";

/** Build tools put these before the compiler. */
const LAUNCHER = /(?:^|\/)(?:s?ccache|distcc|icecc|buildcache)$/;
const DOES_NOT_LINK =
  "Crashdex does not link, so it cannot repeat a crash in the linker or in link-time optimization.";

/** A command that the user typed: a case for each file that it compiles. */
export function casesFromCommand(words: string[], folder: string): CrashCase[] {
  const argv = words.length > 1 && LAUNCHER.test(words[0] ?? "") ? words.slice(1) : words;
  const [typed = ""] = argv;
  const [step] = readInvocations(join(argv));
  if (!step || !diagnosingOf(step.tool))
    throw new CrashdexError(
      "invalid-input",
      `${typed} is no compiler that Crashdex runs. Give the compiler's own command, or the log of the build.`,
    );
  const program = typed.includes("/") ? path.resolve(folder, typed) : findOnPath(typed);
  if (!program) throw new CrashdexError("invalid-input", `${typed} is not on the PATH.`);
  const whole = withResponseFiles(step, (name) => readIfFile(path.resolve(folder, name)));
  const command = readCommand(whole, null, true);
  if (command.inputs.length === 0)
    throw new CrashdexError("invalid-input", `The command names no source file. ${DOES_NOT_LINK}`);
  const obstacles = whole.args.some((arg) => arg.startsWith("-flto")) ? [DOES_NOT_LINK] : [];
  return command.inputs.map((input) => {
    const compile = {
      ...command.on(input, readIfFile(path.resolve(folder, input)) ?? "", { readsFiles: true }),
      input,
      files: [],
      inPlace: { folder, mounts: wholeMachine() },
      typedProgram: program,
      missing: [],
      description: `the source, ${path.resolve(folder, input)}`,
    };
    return { name: input, source: input, crashes: [], program, compiles: [compile], obstacles };
  });
}
