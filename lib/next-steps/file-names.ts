import type { ReproducerFile } from "@/lib/crash/types";

/** The first extension of each language is the one that a file with no name gets. */
const EXTENSIONS: Record<string, string[]> = {
  asm: ["s", "S"],
  c: ["c", "i"],
  cpp: ["cpp", "cc", "cxx", "C", "ii", "cppm", "hpp", "h"],
  cuda: ["cu"],
  fortran: ["f90", "F90", "f", "F", "f95", "f03", "f08"],
  hip: ["hip"],
  hlsl: ["hlsl"],
  julia: ["jl"],
  llvm: ["ll", "bc"],
  mir: ["mir"],
  mlir: ["mlir"],
  "objective-c": ["m"],
  "objective-cpp": ["mm"],
  opencl: ["cl"],
  python: ["py"],
  rust: ["rs"],
  swift: ["swift"],
  tablegen: ["td"],
  zig: ["zig"],
};

export type NamedFile = ReproducerFile & { name: string };

export function languageOfPath(path: string): string | null {
  const extension = /\.(\w+)$/.exec(path.slice(-10))?.[1] ?? "";
  return Object.entries(EXTENSIONS).find(([, known]) => known.includes(extension))?.[0] ?? null;
}

/** Safe in a header, in an archive and on a command line: no folder, and neither hidden nor a flag. */
export function safeName(path: string): string {
  const name = path.split(/[/\\]/).at(-1) ?? "";
  return name
    .slice(-80)
    .replaceAll(/[^\w.+-]/g, "_")
    .replace(/^[.+-]+/, "");
}

export function nameFiles(files: ReproducerFile[]): NamedFile[] {
  const taken = new Set<string>();
  return files.map((file, index) => {
    const extension = Object.hasOwn(EXTENSIONS, file.language) ? EXTENSIONS[file.language]?.[0] : "txt";
    const wanted = safeName(file.name ?? "") || `repro.${extension}`;
    const name = taken.has(wanted) ? `${index + 1}-${wanted}` : wanted;
    taken.add(name);
    return { ...file, name };
  });
}
