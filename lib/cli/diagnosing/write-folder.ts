import { existsSync, readdirSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { diagnosingOf } from "@/lib/compilers";
import type { DiagnosisJson } from "@/lib/contract/diagnosis";
import type { Repeated } from "@/lib/diagnose";
import { CrashdexError } from "@/lib/model/errors";
import { explorerLink, languageOfPath, type RunPlan, toShellCommand } from "@/lib/reproduce";
import { reproFiles } from "@/lib/runs";
import type { Signed } from "@/lib/signature";
import { diagnosisReport } from "@/lib/wording";

const REPORT_NAME = "report.md";

/** Checked before the work begins, so that minutes of it are not lost, and no file of the user's is replaced. */
export function requireEmpty(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new CrashdexError("conflict", `${folder} is not empty. Give --out another folder.`);
}

/** Writes the input, a script that tests for its crash, and a report. Returns the paths of the input's files. */
export async function writeFolder(
  folder: string,
  { compile, crashes }: Repeated,
  crash: Signed,
  diagnosis: DiagnosisJson,
): Promise<string[]> {
  const { steps, input } = compile;
  const files = compile.files.map(({ name, bytes }) => ({
    name,
    language: languageOfPath(name) ?? "text",
    text: Buffer.from(bytes).toString(),
  }));
  const plan: RunPlan = {
    files,
    invocations: steps,
    missing: [],
    isGuessed: false,
    crash: { ...crash, post: 0 },
  };
  const { language = "", text = "" } = files.find(({ name }) => name === input) ?? {};
  const tested = {
    name: input,
    language,
    text,
    command: toShellCommand(steps),
    explorer: explorerLink(plan),
    crash,
  };
  const tool = steps.at(-1)?.tool ?? "";
  const labels = diagnosingOf(tool)?.labels(diagnosis, tool, crash.architecture) ?? [];
  const scripts = reproFiles(plan, { crashes, steps }).filter(
    ({ name }) => !files.some((file) => file.name === name),
  );

  await mkdir(folder, { recursive: true });
  const write = (name: string, bytes: Uint8Array | string, mode = 0o644): Promise<void> =>
    writeFile(path.join(folder, name), bytes, { mode, flag: "wx" });
  for (const { name, bytes } of compile.files) await write(name, bytes);
  for (const { name, text: script, mode } of scripts) await write(name, script, mode);
  await write(REPORT_NAME, diagnosisReport(diagnosis, tested, labels));
  return files.map(({ name }) => path.join(folder, name));
}
