import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { readCrashes } from "@/lib/crash";
import { signCrash } from "@/lib/signature";
import { run } from "./run";

/** Random IR seldom crashes the most used back ends. */
const TARGETS = [
  "amdgcn",
  "r600",
  "avr",
  "xcore",
  "ve",
  "sparc",
  "x86_64 -global-isel",
  "aarch64 -global-isel",
];
const INSTRUCTIONS = 300;
const MOST_SEEDS = 300;

/** Folders with a `build.log` each, for the first crashes of `llc` on random IR. No two have one signature. */
export function stressCrashes(toolchain: string, parent: string, count: number): string[] {
  const tool = (name: string): string => path.join(toolchain, "bin", name);
  const folders = Array.from({ length: count }, (_, index) => path.join(parent, `stress-${index + 1}`));
  if (folders.every((folder) => existsSync(path.join(folder, "build.log")))) return folders;

  const signatures = new Set<string>();
  for (let seed = 1; seed <= MOST_SEEDS; seed++) {
    const folder = folders[signatures.size];
    if (!folder) return folders;
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    run([tool("llvm-stress"), `-seed=${seed}`, `-size=${INSTRUCTIONS}`, "-o", "random.ll"], folder);
    const target = `-mtriple=${TARGETS[seed % TARGETS.length]}`.split(" ");
    const { stderr } = run(["timeout", "-s", "KILL", "5", tool("llc"), ...target, "random.ll"], folder);
    const [crash] = readCrashes(stderr);
    if (!crash?.command) continue;
    const signature = signCrash(crash).hash;
    if (signatures.has(signature)) continue;
    signatures.add(signature);
    writeFileSync(path.join(folder, "build.log"), stderr);
  }
  throw new Error(`${MOST_SEEDS} seeds gave only ${signatures.size} different crashes.`);
}
