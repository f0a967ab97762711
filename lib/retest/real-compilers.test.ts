import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { useTestDatabase } from "@/lib/db/testing/database";
import { OTHER_COMPILERS } from "@/lib/diagnose/testing/other-compilers";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { getReproducer } from "@/lib/queries/get-reproducer";
import { DEFAULT_LIMITS } from "@/lib/runs";
import { inspectToolchain, openSandbox } from "@/lib/sandbox";
import { lacks, useFolder } from "@/lib/sandbox/testing/real-tools";
import { thread } from "@/lib/sources/testing/threads";
import { loadRunSummary } from "@/lib/store/load-runs";
import { retest } from "./retest";

const { db } = useTestDatabase();
const root = useFolder();
const KEY = "example/compiler#1";

test.skipIf(lacks("bubblewrap")).for(OTHER_COMPILERS)(
  "retest and repro.sh both find the crash of a real $command",
  async ({ command, language, source, harmless }, { skip }) => {
    const [name = "", ...args] = command.split(" ");
    const program = `/usr/bin/${name}`;
    skip(!existsSync(program), `For this test: apt install ${name}`);
    const cwd = path.join(root, name);
    mkdirSync(cwd);
    writeFileSync(path.join(cwd, args.at(-1) ?? ""), source);
    const log = spawnSync(program, args, { cwd, encoding: "utf8" }).stderr;
    skip(!log.includes("internal compiler error"), `This machine's ${name} has the fix.`);

    const body = ["```" + language, source, "```", "```", `$ ${command}`, log, "```"].join("\n");
    await importThreads(db, thread({ body }));
    const toolchains = [await inspectToolchain(program)];
    await retest(db, [KEY], { sandbox: await openSandbox(DEFAULT_LIMITS), toolchains, jobs: 1 });
    expect((await loadRunSummary(db, KEY)).runs).toMatchObject([{ outcome: "same-crash", isClear: true }]);

    for (const { name, text, mode } of (await getReproducer(db, { report: KEY })).files)
      writeFileSync(path.join(cwd, name), text, { mode });
    writeFileSync(path.join(cwd, "harmless"), harmless);
    const env = { ...process.env, PATH: "/usr/bin:/bin" };
    const status = (...given: string[]) => spawnSync("./repro.sh", given, { cwd, env }).status;
    expect([status(), status("harmless")]).toEqual([0, 1]);
  },
);
