import { toolName, TOOLS } from "@/lib/compilers";
import { baseName } from "@/lib/model/base-name";
import type { Frame } from "../types";

const ENTRY_POINTS = new Map(
  TOOLS.flatMap(({ name, entryPoints = [] }) => entryPoints.map((entry) => [entry, name])),
);

// libLLVM.so.19.1      KERNEL32.DLL      libdyld.dylib      dyld
const LIBRARY = /\.(?:so|dylib|dll)\b|^(?:lib|dyld$|ld-|\?)/i;

function toolEntered(frames: Frame[]): string | null {
  const entry = frames.findLast((frame) => ENTRY_POINTS.has(frame.function ?? ""));
  return ENTRY_POINTS.get(entry?.function ?? "") ?? null;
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

export { toolName };
