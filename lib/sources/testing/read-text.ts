import type { StreamOptions } from "../format";
import type { SourceItem } from "../items";
import { readStream } from "../read-stream";

/** The start of what llc 19 prints for an intrinsic that the chosen GPU lacks. */
export const LLC_CRASH = `LLVM ERROR: Cannot select: intrinsic %llvm.nvvm.read.ptx.sreg.clusterid.x
Stack dump:
0.\tProgram arguments: llc-19 -mtriple=nvptx64 -mcpu=sm_75 a.ll
 #0 0x00007f5e3f2b5070 llvm::sys::RunSignalHandlers() (/lib/x86_64-linux-gnu/libLLVM.so.19.1+0xeb5070)`;

async function* inChunks(content: string | Uint8Array, size = 65_536) {
  const bytes = Buffer.from(content);
  for (let at = 0; at < bytes.length; at += size) yield await Promise.resolve(bytes.subarray(at, at + size));
}

export async function sortItems(source: AsyncIterable<SourceItem>) {
  const items: SourceItem[] = [];
  for await (const item of source) items.push(item);
  return {
    items,
    threads: items.flatMap((item) => (item.type === "thread" ? item.thread : [])),
    failures: items.flatMap((item) => (item.type === "failure" ? `${item.name}: ${item.reason}` : [])),
  };
}

export function readText(content: string | Uint8Array, options: StreamOptions & { chunkSize?: number } = {}) {
  return sortItems(readStream("input", inChunks(content, options.chunkSize), options));
}

/** The one report in the content, which must read without a failure. */
export async function readOne(content: string | Uint8Array, options?: StreamOptions) {
  const { threads, failures } = await readText(content, options);
  const [thread] = threads;
  if (!thread || threads.length > 1 || failures.length > 0) {
    throw new Error(`Read ${threads.length} threads. ${failures.join("\n")}`);
  }
  return thread;
}
