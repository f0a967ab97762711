import type { Thread } from "@/lib/model/thread";
import { findCommands, splitCommand } from "./commands";
import { markCrash, passesUnderLevel } from "./pipelines/mark-crash";
import { leavesOf, parsePipeline } from "./pipelines/parse-pipeline";
import { passesInCommand } from "./pipelines/passes-in-command";
import { ownPosts } from "./posts";
import type { Crash, Pipeline } from "./types";

const MOST_PIPELINES = 20;
// mlir_reproducer: { pipeline: "builtin.module(cse)",      Older files: // configuration: -pass-pipeline='cse'
const REPRODUCER_FILE =
  /mlir_reproducer: \{\s{0,40}pipeline: "([^\n]*)|^\/\/ configuration: -+pass-pipeline='([^'\n]*)/gm;

function pipelineOfCrash(crash: Crash): Pipeline[] {
  if (!crash.command) return [];
  const passes = passesInCommand(crash.command);
  markCrash(passes, crash);
  return [
    {
      command: crash.command,
      passes: passes.length > 0 ? passes : passesUnderLevel(splitCommand(crash.command), crash),
    },
  ];
}

function pipelinesInText(text: string): Pipeline[] {
  const typed = findCommands(text).map(({ command }) => ({ command, passes: passesInCommand(command) }));
  const saved = [...text.matchAll(REPRODUCER_FILE)].map(([, quoted, old = ""]) => ({
    command: "mlir-opt --run-reproducer",
    passes: parsePipeline(quoted?.split('",', 1)[0]?.replaceAll("\\22", '"') ?? old),
  }));
  return [...typed, ...saved];
}

/** Commands are one pipeline when they run the same passes, however they spell and nest them. */
function identify({ passes }: Pipeline): string {
  return leavesOf(passes)
    .map(({ name }) => name)
    .join();
}

/** The pass pipelines of a thread: those that crashed, then those of its other commands. */
export function readPipelines(thread: Thread, crashes: Crash[]): Pipeline[] {
  const texts = ownPosts(thread).flatMap(({ post, text }) => [
    text,
    ...(post.attachments ?? []).map((file) => file.text),
  ]);
  const pipelines = new Map<string, Pipeline>();
  for (const pipeline of [...crashes.flatMap(pipelineOfCrash), ...texts.flatMap(pipelinesInText)]) {
    const key = identify(pipeline);
    if (key !== "" && !pipelines.has(key)) pipelines.set(key, pipeline);
  }
  return [...pipelines.values()].slice(0, MOST_PIPELINES);
}
