import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { TOOLS } from "@/lib/compilers";
import { CrashdexError } from "@/lib/model/errors";

export type Toolchain = {
  name: string;
  folder: string;
  version: string;
  revision: string | null;
  hasAssertions: boolean;
  /** Each tool's program, with links followed. */
  programs: Record<string, string>;
  /** Changes when the toolchain is rebuilt or replaced. */
  digest: string;
};

const RETESTABLE = TOOLS.filter((tool) => tool.isRetestable);
// (https://github.com/llvm/llvm-project.git 7e3a3f1c), and not the commit of a packager's own repository
const REVISION = /llvm-project(?:\.git)?\/? ([0-9a-f]{7,40})\b/;
// "Optimized build with assertions." from LLVM's tools, "Build config: +assertions" from Clang
const ASSERTIONS = /build with assertions|\+assertions/;
const SHARED_LIBRARY = /^lib(?:LLVM|clang|MLIR).*\.so/;

/** A program that goes by its name, as a multicall binary does, keeps the name. */
function followLinks(file: string): string {
  const real = realpathSync(file);
  const sibling = path.join(path.dirname(real), path.basename(file));
  return existsSync(sibling) && realpathSync(sibling) === real ? sibling : real;
}

function findPrograms(folder: string): Record<string, string> {
  const found = RETESTABLE.flatMap(({ name = "" }) => {
    // Flang was flang-new until LLVM 20.
    const files = [name, `${name}-new`].flatMap((file) => [
      path.join(folder, "bin", file),
      path.join(folder, file),
    ]);
    const file = files.find((candidate) => statSync(candidate, { throwIfNoEntry: false })?.isFile());
    return file ? [[name, followLinks(file)] as const] : [];
  });
  return Object.fromEntries(found);
}

async function versionText(tool: string, program: string): Promise<string> {
  const ask = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)(program, args, { timeout: 60_000 })).stdout;
  const text = await ask("--version").catch((error: Error) => {
    throw new CrashdexError("invalid-input", `${program} does not start: ${error.message.trim()}`);
  });
  // Before version 19, only Clang's front end tells of assertions.
  return tool === "clang" ? text + (await ask("-cc1", "-version").catch(() => "")) : text;
}

/** Sizes and times stand for the content, which may be gigabytes. */
function stampsOf(programs: string[]): string[] {
  const libraries = [...new Set(programs.map((program) => path.join(program, "../../lib")))].flatMap((lib) =>
    (existsSync(lib) ? readdirSync(lib) : [])
      .filter((name) => SHARED_LIBRARY.test(name))
      .map((name) => path.join(lib, name)),
  );
  return [...programs, ...libraries.sort()].map((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return `${path.basename(file)} ${stats?.size} ${stats?.mtimeMs}`;
  });
}

/** Reads what is in a folder now. With no `name`, the toolchain is called by its version. */
export async function inspectToolchain(folder: string, name?: string): Promise<Toolchain> {
  const programs = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? findPrograms(folder) : {};
  const tools = RETESTABLE.filter((tool) => tool.name && tool.name in programs);
  if (tools.length === 0) {
    const names = RETESTABLE.map((tool) => tool.name).join(", ");
    throw new CrashdexError("invalid-input", `Neither ${folder} nor its bin folder has any of: ${names}.`);
  }
  const texts = await Promise.all(Object.entries(programs).map((entry) => versionText(...entry)));
  const versions = new Set(texts.map((text, index) => tools[index]?.compiler.banner?.exec(text)?.[1]));
  const [version] = versions;
  if (!version || versions.size > 1) {
    const problem = version ? `have different versions (${[...versions].join(", ")})` : "print no version";
    throw new CrashdexError(
      "invalid-input",
      `The tools in ${folder} ${problem}. Name one LLVM's own folder, such as /usr/lib/llvm-19.`,
    );
  }
  const text = texts.join("\n");
  const revision = REVISION.exec(text)?.[1] ?? null;
  const hasAssertions = ASSERTIONS.test(text);
  const identity = [version, revision, hasAssertions, stampsOf(Object.values(programs))];
  return {
    name: name ?? `${version}${hasAssertions ? "-assertions" : ""}`,
    folder,
    version,
    revision,
    hasAssertions,
    programs,
    digest: createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 16),
  };
}
