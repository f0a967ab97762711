import type { Thread } from "@/lib/sources/thread";

export const examplePaste = "LLVM ERROR: Cannot select: intrinsic %llvm.aarch64.crypto.aese\n";

export function exampleThreads(): Thread[] {
  return [];
}
