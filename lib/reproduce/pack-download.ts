import { strToU8, zipSync } from "fflate";
import type { NamedFile } from "./file-names";

const bytesOf = (text: string): Uint8Array<ArrayBuffer> => strToU8(text.endsWith("\n") ? text : `${text}\n`);

/** One file as it is, and several in a zip. */
export function packDownload(files: NamedFile[]): { name: string; bytes: Uint8Array<ArrayBuffer> } {
  const [first, second] = files;
  if (first && !second) return { name: first.name, bytes: bytesOf(first.text) };
  return {
    name: "repro.zip",
    bytes: zipSync(Object.fromEntries(files.map(({ name, text }) => [name, bytesOf(text)]))),
  };
}
