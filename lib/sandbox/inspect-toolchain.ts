import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { diagnosingOf, RUNNABLE_COMPILERS, type RunnableCompiler, toolName } from "@/lib/compilers";
import { CrashdexError } from "@/lib/model/errors";
import { SANITIZER_HELP } from "@/lib/runs";
import { isFile } from "./find-on-path";
import { isWithin } from "./is-within";
import { mountTool } from "./run-on-toolchain";
import { runSandboxed } from "./sandbox";
import type { Sandbox, Toolchain } from "./types";

type Found = Pick<Toolchain, "compiler" | "programs">;

/** Where a program that may be a stranger's is started, and what it must not see. */
export type Distrust = { sandbox: Sandbox; privateFolders: string[] };

/** Programs of several versions and compilers lie side by side here. */
const SHARED_FOLDER = /^(?:\/usr(?:\/local)?)?\/bin$/;

/** Starts a program, and gives all that it prints. */
type Ask = (found: Found, tool: string, args: string[]) => Promise<string>;

const ASKING = { LC_ALL: "C", ASAN_OPTIONS: "help=1:detect_leaks=0" };

const doesNotStart = (program: string, problem: string): CrashdexError =>
  new CrashdexError("invalid-input", `${program} does not start: ${problem.trim()}`);

const askPlainly: Ask = async ({ programs }, tool, args) => {
  const program = programs[tool] ?? "";
  const options = { env: { ...process.env, ...ASKING }, timeout: 60_000 };
  const { stdout, stderr } = await promisify(execFile)(program, args, options).catch((error: Error) => {
    throw doesNotStart(program, error.message);
  });
  return stdout + stderr;
};

const askInside =
  (sandbox: Sandbox): Ask =>
  async (found, tool, args) => {
    // Whether it has a sanitizer is one of the things that are being asked.
    const { program, ...mounted } = mountTool({ ...found, hasSanitizer: true }, tool);
    const command = { ...mounted, argv: [program, ...args], env: ASKING, keepsStdout: true };
    const { ending, stdout, output } = await runSandboxed(sandbox, command);
    if (ending !== "exit 0") throw doesNotStart(found.programs[tool] ?? "", output || ending);
    return stdout.toString() + output;
  };

/** A stranger's folder may hold a link to the user's keys, and a program may lie in the home folder itself. */
function showsMoreThanItself(found: Found, { privateFolders }: Distrust): boolean {
  return Object.entries(found.programs).some(([tool, program]) => {
    const bin = path.dirname(program);
    const root = path.basename(bin) === "bin" ? path.dirname(bin) : bin;
    const holdsPrivate = privateFolders.some((folder) =>
      isWithin(existsSync(folder) ? realpathSync(folder) : folder, root),
    );
    return mountTool({ ...found, hasSanitizer: false }, tool).mounts.some(
      ({ from }) => existsSync(from) && (holdsPrivate || !isWithin(realpathSync(from), root)),
    );
  });
}

/** A program that goes by its name, as a multicall binary does, keeps the name. */
function followLinks(file: string): string {
  const real = realpathSync(file);
  const sibling = path.join(path.dirname(real), path.basename(file));
  return existsSync(sibling) && realpathSync(sibling) === real ? sibling : real;
}

function programsIn(folder: string, { running }: RunnableCompiler): Record<string, string> {
  const found = Object.entries(running.programs).flatMap(([tool, names]) => {
    const file = names
      .flatMap((name) => [path.join(folder, "bin", name), path.join(folder, name)])
      .find(isFile);
    return file ? [[tool, followLinks(file)] as const] : [];
  });
  return Object.fromEntries(found);
}

/** A package of one compiler may bring another with it, so the table's order decides. */
function findInFolder(folder: string): Found | undefined {
  return RUNNABLE_COMPILERS.map((compiler) => ({ compiler, programs: programsIn(folder, compiler) })).find(
    ({ programs }) => Object.keys(programs).length > 0,
  );
}

/** A program stands for the tools that were installed with it. */
function findByProgram(file: string): Found | undefined {
  const program = followLinks(file);
  const tool = toolName(file) ?? "";
  const compiler = RUNNABLE_COMPILERS.find(({ running }) => Object.hasOwn(running.programs, tool));
  if (!compiler) return undefined;
  const bin = path.dirname(program);
  return {
    compiler,
    programs: { [tool]: program, ...(SHARED_FOLDER.test(bin) ? {} : programsIn(bin, compiler)) },
  };
}

function findPrograms(place: string): Found {
  if (!existsSync(place)) throw new CrashdexError("invalid-input", `There is no ${place}.`);
  const found = isFile(place) ? findByProgram(place) : findInFolder(place);
  if (!found) {
    const names = RUNNABLE_COMPILERS.flatMap(({ running }) => Object.keys(running.programs)).join(", ");
    const problem = isFile(place) ? `${place} is none of` : `Neither ${place} nor its bin folder has any of`;
    throw new CrashdexError("invalid-input", `${problem}: ${names}.`);
  }
  return found;
}

/** A program that only stands in for the compiler finds it through the user's own settings. */
async function behindStandIn(found: Found): Promise<Found> {
  const { compiler, programs } = found;
  if (!compiler.running.homeArgs) return found;
  const [home = ""] = (
    await askPlainly(found, Object.keys(programs)[0] ?? "", compiler.running.homeArgs)
  ).split("\n");
  return { compiler, programs: { ...programs, ...programsIn(home, compiler) } };
}

async function bannerOf(found: Found, tool: string, ask: Ask): Promise<string> {
  const [needed = [], ...optional] = found.compiler.running.versionArgs(tool);
  const texts = [ask(found, tool, needed), ...optional.map((args) => ask(found, tool, args).catch(() => ""))];
  return (await Promise.all(texts)).join("");
}

/** Sizes and times stand for the content, which may be gigabytes. */
function stampsOf({ compiler, programs }: Found): string[] {
  const files = Object.values(programs);
  const libraries = [...new Set(files.map((program) => path.join(program, "../../lib")))].flatMap((lib) =>
    (existsSync(lib) ? readdirSync(lib) : [])
      .filter((name) => compiler.running.libraries?.test(name))
      .map((name) => path.join(lib, name)),
  );
  return [...files, ...libraries.sort()].map((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return `${path.basename(file)} ${stats?.size} ${stats?.mtimeMs}`;
  });
}

type InspectOptions = {
  /** For a place that the user did not name, since its programs are started to ask for their versions. */
  distrust?: Distrust;
  /** Only this tool is asked for its version, if it is there. By default all are, and they must agree. */
  tool?: string;
};

/** Reads what a folder or a program is now. With no `name`, the toolchain is called by its version. */
export async function inspectToolchain(
  place: string,
  name?: string,
  { distrust, tool }: InspectOptions = {},
): Promise<Toolchain> {
  const found = distrust ? findPrograms(place) : await behindStandIn(findPrograms(place));
  const ask = distrust ? askInside(distrust.sandbox) : askPlainly;
  if (distrust && showsMoreThanItself(found, distrust))
    throw new CrashdexError("invalid-input", `${place} would bring other folders into the sandbox.`);
  const { compiler, programs } = found;
  const asked = tool && tool in programs ? [tool] : Object.keys(programs);
  const banners = await Promise.all(asked.map((one) => bannerOf(found, one, ask)));
  const versions = new Set(banners.map((banner) => compiler.banner?.exec(banner)?.[1]));
  const [version] = versions;
  if (!version || versions.size > 1) {
    const problem = version ? `have different versions (${[...versions].join(", ")})` : "print no version";
    throw new CrashdexError(
      "invalid-input",
      `The tools in ${place} ${problem}. Name one version's own folder, or its program.`,
    );
  }
  const text = banners.join("\n");
  const revision = compiler.running.revision?.exec(text)?.[1] ?? null;
  const hasAssertions = compiler.running.assertions?.test(text) ?? false;
  const identity = [version, revision, hasAssertions, stampsOf(found)];
  return {
    name: name ?? `${compiler.running.namePrefix}${version}${hasAssertions ? "-assertions" : ""}`,
    folder: place,
    ...found,
    version,
    revision,
    hasAssertions,
    target: diagnosingOf(asked[0] ?? "")?.builtInTarget?.exec(text)?.[1] ?? null,
    hasSanitizer: text.includes(SANITIZER_HELP),
    digest: createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 16),
  };
}
