import { deflateSync } from "node:zlib";
import { join } from "shlex";
import type { Build } from "@/lib/crash";
import type { RunPlan } from "./plan-run";
import { withoutFlags } from "./read-invocation";

type Compiler = {
  tool: string;
  /** Of the reproducer. */
  languages: RegExp;
  /** Compiler Explorer's name for the editor's language. */
  editor: string;
  trunk: string;
  /** What the ids of LLVM's releases start with. */
  release?: string;
};

/** The first row for a language is used when the reproducer came with no command. */
const COMPILERS: Compiler[] = [
  {
    tool: "clang",
    languages: /^(?:c|cpp|opencl)$/,
    editor: "c++",
    trunk: "clang_assertions_trunk",
    release: "clang",
  },
  { tool: "llc", languages: /^llvm$/, editor: "llvm", trunk: "llc-assertions-trunk", release: "llc" },
  { tool: "opt", languages: /^llvm$/, editor: "llvm", trunk: "opt-assertions-trunk", release: "opt" },
  {
    tool: "clang",
    languages: /^llvm$/,
    editor: "llvm",
    trunk: "irclang-assertions-trunk",
    release: "irclang",
  },
  { tool: "mlir-opt", languages: /^mlir$/, editor: "mlir", trunk: "mliropttrunk" },
  { tool: "mlir-translate", languages: /^mlir$/, editor: "mlir", trunk: "mlirtranslatetrunk" },
  { tool: "flang", languages: /^fortran$/, editor: "fortran", trunk: "flangtrunk" },
  { tool: "rustc", languages: /^rust$/, editor: "rust", trunk: "nightly" },
  { tool: "gcc", languages: /^cpp$/, editor: "c++", trunk: "gsnapshot" },
  { tool: "gcc", languages: /^c$/, editor: "c", trunk: "cgsnapshot" },
];

/** The C++ editor has the assertions build, and compiles these too when it is told to. */
const CLANG_LANGUAGES = new Map([
  ["c", "c"],
  ["opencl", "cl"],
]);

/** The site chooses the output itself, and has none of the reporter's folders. */
const SITE_DECIDES = {
  withValue: /^-(?:o|I|isystem|iquote|include)$/,
  alone: /^-(?:c|S|cc1|emit-obj|disable-output|filetype=.*|M[MD]*|I.+)$/,
};

/** Longer addresses are refused on the way to the site. */
const LONGEST_URL = 8_000;

/** The site keeps the first release of each line. */
function releaseNumber({ version, isTrunk, vendor }: Build): string | null {
  const major = parseInt(version ?? "");
  if (isTrunk || vendor || !(major >= 8)) return null;
  return major >= 18 ? `${major}10` : major === 17 ? "1701" : `${major}00`;
}

/** The site always runs Clang's driver, which hands on what follows `-Xclang`. */
function forDriver(cc1Args: string[]): string[] {
  return cc1Args.flatMap((arg, index) => {
    if (arg === "-triple") return [];
    if (cc1Args[index - 1] === "-triple" || arg.startsWith("-triple="))
      return `--target=${arg.replace("-triple=", "")}`;
    return arg === "-x" || cc1Args[index - 1] === "-x" || /^-(?:std=|O)/.test(arg) ? arg : ["-Xclang", arg];
  });
}

function optionsFor(
  { files, invocations: [invocation], crash }: RunPlan,
  tool: string,
  language: string,
): string[] {
  const posted = invocation?.args ?? [];
  const own = withoutFlags(posted, SITE_DECIDES).filter((arg) => !files.some(({ name }) => name === arg));
  if (tool !== "clang") return own;
  const args = posted.includes("-cc1") ? forDriver(own) : own;
  const has = (flag: RegExp): boolean => args.some((arg) => flag.test(arg));
  const dialect = invocation?.program.includes("++") ? null : CLANG_LANGUAGES.get(language);
  const isForeign = crash?.target && !/^x86_64-.*linux/.test(crash.target) && /^\w+-/.test(crash.target);
  return [
    ...(dialect && !has(/^-x/) ? ["-x", dialect] : []),
    ...(isForeign && !has(/^--?target/) ? [`--target=${crash.target}`] : []),
    ...args,
  ];
}

/** Opens the reproducer on trunk with assertions, beside the release line that was reported. */
export function explorerLink(plan: RunPlan): string | null {
  const [file, ...others] = plan.files;
  if (!file || others.length > 0 || plan.invocations.length > 1) return null;
  const fitting = COMPILERS.filter(({ languages }) => languages.test(file.language));
  const [invocation] = plan.invocations;
  const compiler =
    fitting.find(({ tool }) => tool === (invocation ?? plan.crash)?.tool) ?? (invocation ? null : fitting[0]);
  if (!compiler || invocation?.program.startsWith("clang-cl")) return null;

  const release = compiler.release && plan.crash && releaseNumber(plan.crash.build);
  const ids = release ? [compiler.trunk, `${compiler.release}${release}`] : [compiler.trunk];
  const options = join(optionsFor(plan, compiler.tool, file.language));
  const session = {
    id: 1,
    language: compiler.editor,
    source: file.text,
    compilers: ids.map((id) => ({ id, options })),
  };
  // The site reads the state as ASCII.
  const state = JSON.stringify({ sessions: [session] }).replaceAll(
    /[\u0080-\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  const url = `https://godbolt.org/clientstate/${deflateSync(state).toString("base64url")}`;
  return url.length <= LONGEST_URL ? url : null;
}
