import { Command } from "commander";
import { describeOptions, describeProgress, KIND_LABELS, STATE_LABELS } from "@/lib/sources/describe-source";
import { listSources, type SourceView } from "@/lib/store/list-sources";
import { addSource } from "@/lib/sync/add-source";
import { findSources } from "@/lib/sync/find-sources";
import { adoptPublicSetting } from "@/lib/sync/private-sources";
import { removeSource } from "@/lib/sync/remove-source";
import { connectDatabase } from "./open-database";
import { print, printJson, printTable, warn } from "./output";
import { addFetchOptions, type FetchFlags, toRemoteOptions } from "./source-options";

type AddFlags = FetchFlags & {
  repo?: string;
  releaseBranches?: string;
  releaseTags?: string;
  json?: boolean;
};

const EXAMPLES = `
Examples:
  crashdex source add llvm        (or rust, or gcc)
  crashdex source add rust-lang/rust --label I-ICE --since 2023-01-01
  crashdex source add https://lists.llvm.org/pipermail/llvm-bugs/ --since 2024-01-01
  crashdex source add ./my-fork --repo llvm/llvm-project --release-branches 'ship/*'`;

function toJson({ id, kind, location, state, syncedAt, lastRun }: SourceView): object {
  return {
    id,
    kind,
    location,
    state,
    syncedAt,
    error: lastRun?.error ?? null,
    failures: lastRun?.failures ?? [],
  };
}

async function add(location: string, flags: AddFlags): Promise<void> {
  const db = await connectDatabase();
  await adoptPublicSetting(db);
  const { sources, notes } = await addSource(db, {
    ...toRemoteOptions(flags),
    location,
    repo: flags.repo,
    branchPattern: flags.releaseBranches,
    tagPattern: flags.releaseTags,
  });
  if (flags.json) {
    notes.forEach((note) => warn(note));
    return printJson({ sources: sources.map(toJson) });
  }
  for (const source of sources) {
    print(
      `Source ${source.id}: ${source.location} (${[KIND_LABELS[source.kind], ...describeOptions(source)].join(", ")})`,
    );
  }
  notes.forEach((note) => print(note));
  print("A running server starts on it within seconds, and is usable meanwhile. Or run `crashdex sync`.");
}

async function list(flags: { json?: boolean }): Promise<void> {
  const sources = await listSources(await connectDatabase());
  if (flags.json) return printJson({ sources: sources.map(toJson) });
  if (sources.length === 0) return print("There are no sources. Add one, as in `crashdex source add llvm`.");
  printTable([
    ["ID", "SOURCE", "KIND", "STATE", "SYNCED (UTC)", "ADDED"],
    ...sources.map((source) => [
      String(source.id),
      source.location,
      source.kind,
      STATE_LABELS[source.state],
      source.syncedAt?.slice(0, 16).replace("T", " ") ?? "never",
      source.totalAdded.toLocaleString("en-US"),
    ]),
  ]);
  for (const { id, lastRun } of sources) {
    if (!lastRun) continue;
    const [first] = lastRun.failures;
    const failures = first && `${lastRun.failed} failed, such as ${first.name}: ${first.reason}`;
    for (const line of [describeProgress(lastRun), lastRun.waiting, lastRun.error, failures])
      if (line) print(`${id}: ${line}`);
  }
}

async function remove(names: string[]): Promise<void> {
  const db = await connectDatabase();
  for (const { id, location } of await findSources(db, names)) {
    await removeSource(db, id);
    print(`Removed ${location}. What it brought stays.`);
  }
}

export const command = new Command("source").description(
  "name the trackers, lists and git histories to stay in sync with",
);

addFetchOptions(command.command("add"))
  .description("add a source, or change its settings")
  .argument("<source>", "llvm, OWNER/NAME on GitHub, a list archive's URL, or a git clone's path or URL")
  .option("--repo <owner/name>", "git: the repository whose issues the commits refer to")
  .option("--release-branches <patterns>", "git: names of release branches, such as 'ship/*,lts-*'")
  .option("--release-tags <patterns>", "git: names of release tags, such as 'product-*'")
  .option("--json", "print JSON")
  .addHelpText("after", EXAMPLES)
  .action(add);

command
  .command("list")
  .description("show each source and how its sync stands")
  .option("--json", "print JSON")
  .action(list);

command
  .command("remove")
  .description("stop syncing a source, and keep what it brought")
  .argument("<source...>", "an id from `source list`, or what was given to `source add`")
  .action(remove);
