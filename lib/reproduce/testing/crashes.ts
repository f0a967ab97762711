import type { PostedCrash, Reproducer, ReproducerFile } from "@/lib/crash/types";
import type { PlannedReport } from "../plan-run";

export function crashWith(fields: Partial<PostedCrash>): PostedCrash {
  return {
    kind: "signal",
    message: null,
    signal: null,
    location: null,
    entries: [],
    frames: [],
    framesCut: 0,
    command: null,
    tool: null,
    build: { version: null, isTrunk: false, revision: null, vendor: null },
    target: null,
    architecture: null,
    pass: null,
    log: "",
    post: 0,
    ...fields,
  };
}

export function reproducerWith(command: string | null, ...files: Partial<ReproducerFile>[]): Reproducer {
  return {
    files: files.map((file) => ({ name: null, language: "llvm", text: "; empty\n", ...file })),
    link: null,
    command,
    author: null,
    post: 0,
    reduced: false,
  };
}

export function reportWith(crashes: PostedCrash[], title = "A report", body = ""): PlannedReport {
  return { crashes, thread: { title, posts: [{ body }] } };
}
