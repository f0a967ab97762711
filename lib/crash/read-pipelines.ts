import type { Thread } from "@/lib/sources/thread";
import { findCommands } from "./commands";
import { leavesOf } from "./pipelines/parse-pipeline";
import { passesInCommand } from "./pipelines/passes-in-command";
import { ownPosts } from "./posts";
import type { Crash, Pipeline } from "./types";

export function readPipelines(thread: Thread, crashes: Crash[]): Pipeline[] {
  const typed = ownPosts(thread).flatMap(({ text }) => findCommands(text).map(({ command }) => command));
  const pipelines = new Map<string, Pipeline>();
  for (const command of [...crashes.flatMap((crash) => crash.command ?? []), ...typed]) {
    const passes = passesInCommand(command);
    const key = JSON.stringify(passes);
    if (passes.length === 0 || pipelines.has(key)) continue;
    const crash = crashes.find((candidate) => candidate.command === command);
    for (const pass of leavesOf(passes)) pass.crashed = pass.name === crash?.pass;
    pipelines.set(key, { command, passes });
  }
  return [...pipelines.values()];
}
