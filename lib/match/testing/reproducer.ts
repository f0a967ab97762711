import type { Reproducer } from "@/lib/crash";

export function reproducerOf(name: string, text: string, command: string | null = null): Reproducer {
  const language = name.endsWith(".ll") ? "llvm" : "cpp";
  return { files: [{ name, language, text }], link: null, command, author: null, post: 0, reduced: false };
}
