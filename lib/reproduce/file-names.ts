import { C_FAMILY, claimedLanguage, LANGUAGES, type ReproducerFile } from "@/lib/crash";
import { baseName } from "@/lib/model/base-name";

export type NamedFile = ReproducerFile & { name: string };

export function languageOfPath(path: string): string | null {
  if (path.endsWith(".bc")) return "llvm";
  return path.includes(".") ? claimedLanguage(path) : null;
}

function extensionOf(language: string): string {
  // A `.f` file would be read as fixed form.
  if (language === "fortran") return "f90";
  return [...LANGUAGES, ...C_FAMILY].find(({ id }) => id === language)?.names.split(" ")[0] ?? "txt";
}

/** Safe in a header, in an archive and on a command line: no folder, and neither hidden nor a flag. */
export function safeName(path: string): string {
  return baseName(path)
    .slice(-80)
    .replaceAll(/[^\w.+-]/g, "_")
    .replace(/^[.+-]+/, "");
}

export function nameFiles(files: ReproducerFile[]): NamedFile[] {
  const taken = new Set<string>();
  return files.map((file, index) => {
    const posted = safeName(file.name ?? "").replace(/\.txt$/, "") || "repro";
    // Compilers go by the extension, and no file may take the script's name.
    const wanted = languageOfPath(posted) ? posted : `${posted}.${extensionOf(file.language)}`;
    const name = taken.has(wanted) ? `${index + 1}-${wanted}` : wanted;
    taken.add(name);
    return { ...file, name };
  });
}

/** A file's text as it is written to disk. */
export const fileContent = ({ text }: NamedFile): string => (text.endsWith("\n") ? text : `${text}\n`);
