import { readCrashes } from "@/lib/crash/read-crashes";

export type LogParts = {
  cause?: string;
  command?: string;
  entries?: string[];
  /** Innermost first. Null has no name. */
  frames: (string | null)[];
};

const HANDLER = ["llvm::sys::PrintStackTrace(llvm::raw_ostream&, int)", "SignalHandler(int)"];

/** A crash as LLVM's signal handler prints it. */
export function llvmLog({ cause, command = "opt input.ll", entries = [], frames }: LogParts) {
  const lines = [
    ...HANDLER.map((name) => `${name} (/usr/bin/opt+0x1000)`),
    "(/lib/x86_64-linux-gnu/libc.so.6+0x3c050)",
    ...frames.map(
      (name) => `${name === null ? "" : name.endsWith(")") ? `${name} ` : `${name}() `}(/usr/bin/opt+0x2000)`,
    ),
  ];
  return [
    ...(cause ? [cause] : []),
    "Stack dump:",
    ...[`Program arguments: ${command}`, ...entries].map((entry, index) => `${index}.\t${entry}`),
    ...lines.map((line, index) => ` #${index} 0x000055aa0000${1000 + index} ${line}`),
  ].join("\n");
}

export const assertion = (expression: string, where = "/src/Fold.cpp:12: void llvm::Folder::fold()") =>
  `opt: ${where}: Assertion \`${expression}' failed.`;

export function crashIn(log: string | LogParts) {
  const [crash] = readCrashes(typeof log === "string" ? log : llvmLog(log));
  if (!crash) throw new Error("The log has no crash.");
  return crash;
}
