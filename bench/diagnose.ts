// Times `diagnose` against one compile, and `diagnose --reduce` against the reducer alone:
//   npx tsx bench/diagnose.ts --cases DIR --work DIR [--only speed|stress|cases] TOOLCHAIN...
// Each folder in --cases holds a source that crashes the first toolchain's Clang, and the `build.log` of that. Results
// are kept in --work, so a second run goes on where the first stopped. Build the CLI first. The yardsticks run with no
// sandbox, so use cases that you trust that far.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, homedir, loadavg } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { split } from "shlex";
import type { DiagnosisJson } from "@/lib/contract/diagnosis";
import { type Crash, readCrashes } from "@/lib/crash";
import { caseFromLog, diagnose, Runner, Toolchains } from "@/lib/diagnose";
import { PACKAGE_ROOT } from "@/lib/package-root";
import { DEFAULT_LIMITS, ownFunctions } from "@/lib/runs";
import { addToolchain, openSandbox } from "@/lib/sandbox";
import { type BareReduction, reduceBare } from "./diagnosing/bare-reducer";
import { run, type Ran } from "./diagnosing/run";
import { stressCrashes } from "./diagnosing/stress-crashes";
import { Journal } from "./support/journal";
import { figure, percentile } from "./support/measure";

const MOST_COMPILES = 60;
const REDUCED = { count: 10, mostLines: 40, mostSeconds: 300, leastShare: 0.9, mostRatio: 1.5 };

const { values, positionals } = parseArgs({
  options: { cases: { type: "string" }, work: { type: "string" }, only: { type: "string" } },
  allowPositionals: true,
});
const toolchains = positionals.map((folder) => path.resolve(folder));
const [own] = toolchains;
if (!values.cases || !values.work || !own)
  throw new Error("Give --cases, --work and at least one toolchain.");
const [cases, work] = [path.resolve(values.cases), path.resolve(values.work)];
const data = path.join(work, "data");
for (const folder of toolchains) await addToolchain(data, folder);
const journal = new Journal(path.join(work, "journal.json"));
const sandbox = await openSandbox(DEFAULT_LIMITS);

const median = (numbers: number[]): number => percentile(numbers, 0.5);
const crashdex = (args: string[], cwd: string): Ran =>
  run([process.execPath, path.join(PACKAGE_ROOT, "bin/crashdex.js"), ...args], cwd, { CRASHDEX_DATA: data });

function crashIn(folder: string): Crash {
  const [crash] = readCrashes(readFileSync(path.join(folder, "build.log"), "utf8"));
  if (!crash) throw new Error(`${folder}/build.log holds no crash.`);
  return crash;
}

/** Measures a folder unless the journal has its result, and prints it as a row. */
async function measure<Row extends object>(
  kind: string,
  folder: string,
  one: (folder: string) => Promise<Row> | Row,
): Promise<Row> {
  const name = `${kind} ${path.basename(folder)}`;
  const row = await journal.step(name, async () => ({ ...(await one(folder)), load: loadavg()[0] }));
  const cells = Object.entries(row).map(
    ([field, value]) => `${field} ${typeof value === "number" ? +value.toFixed(2) : value}`,
  );
  console.log([name, ...cells].join("\t"));
  return row;
}

type Timing = { compile: number; diagnose: number; compiles: number; wayRound: string };

/** One compile is the log's command up to its crash, with no backtrace to symbolize and no files to leave. */
function timeDiagnosis(folder: string): Timing | { isRepeated: false } {
  const startUp = crashdex(["diagnose", "--help"], folder).seconds;
  const { seconds, stdout } = crashdex(["diagnose", "--json", "build.log"], folder);
  const { repeated, workarounds } = JSON.parse(stdout) as DiagnosisJson;
  if (!repeated) return { isRepeated: false };
  const command = [...split(crashIn(folder).command ?? ""), "-fno-crash-diagnostics", "-o", "/dev/null"];
  const compile = median(
    [1, 2, 3].map(() => run(command, folder, { LLVM_DISABLE_SYMBOLIZATION: "1" }).seconds),
  );
  const wayRound = workarounds[0]?.flags.join(" ") ?? "none";
  return { compile, diagnose: seconds, compiles: (seconds - startUp) / compile, wayRound };
}

/** Checked apart from the judge: the reduced input, compiled plainly, stops in the same function with the same words. */
function givesSameCrash(original: Crash, command: string, folder: string): boolean {
  const [tool = "", ...args] = split(command);
  const driver = tool === "clang++" ? ["clang", "--driver-mode=g++"] : [tool];
  const argv = [...driver, ...args, "-o", "/dev/null"];
  const { stderr } = run(argv, folder, { PATH: `${own}/bin:${process.env.PATH}`, TMPDIR: folder });
  const mark = (crash?: Crash): string =>
    `${crash && ownFunctions(crash)[0]} ${crash?.message?.match(/^[A-Za-z ]+/)}`;
  return mark(readCrashes(stderr)[0]) === mark(original);
}

type Reduction = { lines: number; isSame: boolean; seconds: number; reducing: number };

function timeReduction(folder: string): Reduction {
  const out = path.join(work, "reduced", path.basename(folder));
  rmSync(out, { recursive: true, force: true });
  const reducing = ["--reduce", "--minutes", String(REDUCED.mostSeconds / 60), "--out", out];
  const { seconds, stdout } = crashdex(["diagnose", "--json", ...reducing, "build.log"], folder);
  const withoutReducing = crashdex(["diagnose", "--json", "build.log"], folder).seconds;
  const { reduced } = JSON.parse(stdout) as DiagnosisJson;
  const isSame = reduced !== null && givesSameCrash(crashIn(folder), reduced.command, out);
  return { lines: reduced?.lines ?? 0, isSame, seconds, reducing: seconds - withoutReducing };
}

async function timeBareReduction(folder: string): Promise<BareReduction> {
  const search = { sandbox, dataFolder: data, searchPath: "", onBroken: console.warn };
  const found = caseFromLog(crashIn(folder), {
    folders: [folder],
    privateFolders: { home: homedir(), data },
  });
  const diagnosed = await diagnose(
    new Runner(sandbox, availableParallelism()),
    new Toolchains(search),
    found,
  );
  if ("problems" in diagnosed) throw new Error(diagnosed.problems.join("\n"));
  return reduceBare(diagnosed, path.join(work, "bare", path.basename(folder)), REDUCED.mostSeconds);
}

async function reportReductions(kind: string, folders: string[]): Promise<void> {
  const { mostLines, leastShare, mostRatio } = REDUCED;
  const rows: Reduction[] = [];
  let bare = 0;
  // Side by side, so that a change in the machine's load meets both.
  for (const folder of folders) {
    rows.push(await measure(kind, folder, timeReduction));
    bare += (await measure(`${kind}, reducer alone`, folder, timeBareReduction)).seconds;
  }
  const small = rows.filter((row) => row.isSame && row.lines <= mostLines).length;
  const target = `${leastShare * 100}%`;
  figure(
    `${kind}: the same crash in ${mostLines} lines`,
    `${small} of ${rows.length}`,
    target,
    small >= leastShare * rows.length,
  );
  const total = (name: "seconds" | "reducing"): number => rows.reduce((sum, row) => sum + row[name], 0);
  const beside = (time: number): string =>
    `${time.toFixed(0)} s, ${(time / bare).toFixed(2)}x ${bare.toFixed(0)} s`;
  figure(
    `${kind}: the time that --reduce adds`,
    beside(total("reducing")),
    `${mostRatio}x the reducer alone`,
    total("reducing") <= mostRatio * bare,
  );
  console.log(`      With start-up and the diagnosis: ${beside(total("seconds"))}`);
}

const all = readdirSync(cases)
  .sort()
  .map((name) => path.join(cases, name))
  .filter((folder) => existsSync(path.join(folder, "build.log")));
const isWanted = (part: string): boolean => (values.only ?? part) === part;

if (isWanted("speed")) {
  const rows = [];
  for (const folder of all) rows.push(await measure("speed", folder, timeDiagnosis));
  const compiles = median(rows.flatMap((row) => ("compiles" in row ? row.compiles : [])));
  figure(
    "The median diagnosis, less start-up",
    `${compiles.toFixed(1)} compiles`,
    String(MOST_COMPILES),
    compiles <= MOST_COMPILES,
  );
}
if (isWanted("stress"))
  await reportReductions("stress", stressCrashes(own, path.join(work, "made"), REDUCED.count));
if (isWanted("cases")) {
  // At even steps through the sorted names, so that no result has a say in the choice.
  const step = Math.max(1, Math.floor(all.length / REDUCED.count));
  await reportReductions("cases", all.filter((_, index) => index % step === 0).slice(0, REDUCED.count));
}
