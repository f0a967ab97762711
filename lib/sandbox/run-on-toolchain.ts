import { existsSync, readdirSync } from "node:fs";
import { machine } from "node:os";
import path from "node:path";
import { type Invocation, underToolName, withoutNewerFlags } from "@/lib/compilers";
import { CrashdexError } from "@/lib/model/errors";
import { SYSTEM_FOLDERS, TOOLCHAIN_FOLDERS } from "@/lib/runs";
import { isWithin } from "./is-within";
import { runSandboxed } from "./sandbox";
import type { Mount, Sandbox, SandboxedCommand, SandboxResult, Toolchain } from "./types";

/** What a sandboxed command needs to start one of a toolchain's tools. `program` is its path in the sandbox. */
export type MountedTool = Required<Pick<SandboxedCommand, "mounts" | "env" | "hasSanitizer">> & {
  program: string;
};

/** A toolchain appears as /toolchain, so that a run's output, which others read, shows no path of this machine. */
export function mountTool(
  { programs, compiler, hasSanitizer }: Pick<Toolchain, "programs" | "compiler" | "hasSanitizer">,
  tool: string,
): MountedTool {
  const program = programs[tool] ?? "";
  const { environment = {}, targetFolders } = compiler.running;
  const common = { env: environment, hasSanitizer };
  if (SYSTEM_FOLDERS.some((folder) => isWithin(program, folder))) return { ...common, program, mounts: [] };
  const bin = path.dirname(program);
  const root = path.dirname(bin);
  const targets = targetFolders && path.join(root, targetFolders);
  const folders = [...TOOLCHAIN_FOLDERS, ...(targets && existsSync(targets) ? readdirSync(targets) : [])];
  const mounts: Mount[] =
    path.basename(bin) === "bin"
      ? folders.map((name) => ({ from: path.join(root, name), to: `/toolchain/${name}` }))
      : [{ from: bin, to: "/toolchain/bin" }];
  return { ...common, program: `/toolchain/bin/${path.basename(program)}`, mounts };
}

/** The steps as this toolchain runs them, or null if it lacks a tool. */
export function stepsOn(
  { programs, compiler, version }: Toolchain,
  steps: Invocation[],
): Invocation[] | null {
  if (!steps.every(({ tool }) => Object.hasOwn(programs, tool))) return null;
  return steps.map(underToolName).map((step) => {
    const args = [...(compiler.running.leadingFlags?.(step, machine()) ?? []), ...step.args];
    return { ...step, args: withoutNewerFlags({ ...step, args }, version) };
  });
}

/**
 * Runs each of the steps that `stepsOn` gave in a sandbox of its own, and stops at the first that fails. A step reads
 * the standard output of the one before it. `program` is started in place of the tool, by the name that a user typed.
 */
export async function runOnToolchain(
  sandbox: Sandbox,
  toolchain: Toolchain,
  steps: Invocation[],
  command: Omit<SandboxedCommand, "argv" | "hasSanitizer"> & { program?: string } = {},
): Promise<SandboxResult> {
  let result: SandboxResult | undefined;
  for (const [index, { tool, args }] of steps.entries()) {
    const { program, mounts, env, hasSanitizer } = mountTool(toolchain, tool);
    result = await runSandboxed(sandbox, {
      ...command,
      argv: [command.program ?? program, ...args],
      mounts: [...mounts, ...(command.mounts ?? [])],
      env: { ...env, ...command.env },
      hasSanitizer,
      stdin: result?.stdout ?? command.stdin,
      keepsStdout: index < steps.length - 1 || command.keepsStdout,
    });
    if (result.ending !== "exit 0") break;
  }
  if (!result) throw new CrashdexError("invalid-input", "There is no command to run.");
  return result;
}

/** Refuses a toolchain that does not start in the sandbox, or that would bring a private folder into it. */
export async function checkToolchain(
  sandbox: Sandbox,
  toolchain: Toolchain,
  privateFolders: string[],
): Promise<void> {
  for (const [tool, program] of Object.entries(toolchain.programs)) {
    const visible = [...SYSTEM_FOLDERS, ...mountTool(toolchain, tool).mounts.map(({ from }) => from)];
    const exposed = privateFolders.find((folder) => visible.some((other) => isWithin(folder, other)));
    if (exposed)
      throw new CrashdexError(
        "invalid-input",
        `A run on ${toolchain.name} could read ${exposed}. Move one of them.`,
      );
    const { ending, output } = await runOnToolchain(sandbox, toolchain, [
      { program: tool, tool, args: ["--version"] },
    ]);
    if (ending !== "exit 0") {
      throw new CrashdexError(
        "unavailable",
        `${program} does not start in the sandbox, which has only its own and the system's libraries: ${output.trim() || ending}`,
      );
    }
  }
}
