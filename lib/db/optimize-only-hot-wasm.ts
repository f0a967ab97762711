import { setFlagsFromString } from "node:v8";

/**
 * PGlite and Prisma's query compiler are WebAssembly. By default V8 optimizes so much of it at the start that a short
 * command takes twice the CPU time. With this, only functions that have run for some milliseconds are optimized.
 */
export function optimizeOnlyHotWasm(): void {
  setFlagsFromString("--wasm-tiering-budget=50000000");
}
