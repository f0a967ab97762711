import type { Thread } from "@/lib/sources/thread";
import type { PostedCrash, Reproducer } from "../types";
import { findReproducerLinks } from "./links";

const FENCED = /^```(llvm|mlir|cpp|c)\r?\n([^`]+)^```/gm;

export function readReproducers(thread: Thread, crashes: PostedCrash[]): Reproducer[] {
  return thread.posts.flatMap(({ body, author }, post) => {
    const shared = { command: crashes[0]?.command ?? null, author, post, reduced: false };
    return [
      ...[...body.matchAll(FENCED)].map(([, language = "text", text = ""]) => ({
        ...shared,
        files: [{ name: null, language, text }],
        link: null,
      })),
      ...findReproducerLinks(body).map((link) => ({ ...shared, files: [], link })),
    ];
  });
}
