import { baseName } from "@/lib/model/base-name";
import type { Frame } from "../types";

/** Programs that go by several names. */
const ALIASES: [RegExp, string][] = [
  // clang++      clang-cl      aarch64-linux-android21-clang
  [/^(?:\w+-){0,4}clang(?:\+\+|-cl|-cpp|-dxc)?$/, "clang"],
  [/^flang(?:-new)?$/, "flang"],
  [/^(?:ld\.lld|ld64\.lld|lld-link|wasm-ld)$/, "lld"],
  [/^(?:swift-frontend|swiftc)$/, "swift"],
  [/^(?:cc1|cc1plus|lto1|f951|g\+\+)$/, "gcc"],
];

/** The tool that a program is, whatever its folder and version: `/usr/bin/clang++-19` is "clang". */
export function toolName(program: string): string | null {
  const name = baseName(program)
    .slice(0, 100)
    .replace(/\.(?:exe|real|orig)$/i, "")
    .replace(/-(?:\d+(?:\.\d+)*(?:git)?|trunk)$/, "");
  if (!/^\w[\w.+-]*$/.test(name)) return null;
  return ALIASES.find(([pattern]) => pattern.test(name))?.[1] ?? name;
}

/** Functions that only one tool calls. */
const ENTRY_POINTS: Record<string, string> = {
  cc1_main: "clang",
  cc1as_main: "clang",
  clang_main: "clang",
  fc1_main: "flang",
  optMain: "opt",
  "llvm::runPassPipeline": "opt",
  llcMain: "llc",
  lld_main: "lld",
  "clang::clangd::clangdMain": "clangd",
  "clang::tidy::clangTidyMain": "clang-tidy",
};

// libLLVM.so.19.1      KERNEL32.DLL      libdyld.dylib      dyld
const LIBRARY = /\.(?:so|dylib|dll)\b|^(?:lib|dyld$|ld-|\?)/i;

function toolEntered(frames: Frame[]): string | null {
  const entry = frames.findLast((frame) => Object.hasOwn(ENTRY_POINTS, frame.function ?? ""));
  return ENTRY_POINTS[entry?.function ?? ""] ?? null;
}

/** The tool as the frames show it: the one module that is no library, else a telling function. */
export function toolInFrames(frames: Frame[]): string | null {
  const modules = new Set(frames.flatMap(({ module }) => (module ? [baseName(module)] : [])));
  const programs = [...modules].filter((module) => !LIBRARY.test(module));
  if (programs.length === 1 && programs[0]) return toolName(programs[0]);
  // A worker thread's stack ends before `main`.
  const isClangd = frames.some((frame) =>
    `${frame.function} ${frame.file}`.match(/clang::clangd::|extra\/clangd\//),
  );
  return toolEntered(frames) ?? (isClangd ? "clangd" : null);
}

/** People keep several builds under names of their own: `clangtk` is clang if it runs clang's `main`. */
export function renamedTool(name: string | null, frames: Frame[]): string | null {
  const entered = toolEntered(frames);
  return entered && name?.startsWith(entered) ? entered : null;
}
