import { strFromU8, unzlibSync } from "fflate";
import { z } from "zod";
import { CrashdexError } from "@/lib/model/errors";
import type { Attachment } from "@/lib/model/thread";

const EXTENSIONS: Record<string, string> = {
  "c++": "cpp",
  llvm: "ll",
  llvm_mir: "mir",
  cuda: "cu",
  fortran: "f90",
  openclc: "cl",
  objc: "m",
  "objc++": "mm",
  rust: "rs",
  julia: "jl",
  assembly: "s",
};

/** Compilers go by ids such as clang_trunk, cclang1810, llctrunk and opt1600. An id that is not here gives no command. */
const TOOLS: [RegExp, string][] = [
  [/^llc/, "llc"],
  [/^opt/, "opt"],
  [/^mliropt/, "mlir-opt"],
  [/^flang/, "flang"],
  [/^cclang/, "clang"],
  [/^clang/, "clang++"],
];

const ZLIB_START = 0x78;
/** Deflate expands up to a thousandfold, and the addresses that servers accept are shorter than this. */
const LONGEST_PACKED_STATE = 16 * 1024;
/** A longer state is cut here, and then does not parse. */
const LONGEST_STATE = 256 * 1024;

const compilerSchema = z.object({ id: z.string().catch(""), options: z.string().catch("") });
const stateSchema = z.object({
  sessions: z.array(
    z.object({
      language: z.string().catch(""),
      source: z.string().catch(""),
      compilers: z.array(compilerSchema).catch([]),
    }),
  ),
});

function parseState(bytes: Uint8Array): z.infer<typeof stateSchema> {
  try {
    return stateSchema.parse(JSON.parse(strFromU8(bytes)));
  } catch {
    throw new CrashdexError("invalid-input", "The reply is not a Compiler Explorer link's state.");
  }
}

/** Each editor of a stored state, with its command where a single compiler leaves no doubt about it. */
export function attachmentsFromState(bytes: Uint8Array): Attachment[] {
  const sessions = parseState(bytes).sessions.filter(({ source }) => source.trim() !== "");
  return sessions.map(({ language, source, compilers }, index) => {
    const extension = Object.hasOwn(EXTENSIONS, language)
      ? EXTENSIONS[language]
      : language.replace(/\W/g, "");
    const name = `example${index === 0 ? "" : index + 1}.${extension || "txt"}`;
    const commands = new Set(
      compilers.map(({ id, options }) => {
        const tool = TOOLS.find(([pattern]) => pattern.test(id))?.[1];
        return tool && [tool, options.trim(), name].filter(Boolean).join(" ");
      }),
    );
    const [command] = commands;
    return { name, text: source, ...(command && commands.size === 1 && { command }) };
  });
}

/** What a `/clientstate/` link carries in itself, so that it needs no request. */
export function attachmentsInLink(url: string): Attachment[] {
  const encoded = url.split("/clientstate/")[1];
  if (!encoded) return [];
  try {
    const base64 = decodeURIComponent(encoded).replaceAll("-", "+").replaceAll("_", "/");
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    if (bytes[0] !== ZLIB_START) return attachmentsFromState(bytes);
    return bytes.length > LONGEST_PACKED_STATE
      ? []
      : attachmentsFromState(unzlibSync(bytes, { out: new Uint8Array(LONGEST_STATE) }));
  } catch {
    // A link that was cut short is still listed as a link.
    return [];
  }
}
