import { z } from "zod";
import { CrashdexError } from "@/lib/contract/errors";
import { decodeText } from "../decode-text";
import type { Attachment } from "../thread";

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
    return stateSchema.parse(JSON.parse(decodeText(bytes)));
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
