import { describe, expect, onTestFinished, test } from "vitest";
import { getBucket } from "@/lib/buckets/buckets";
import { CLANG, CODEC, lacksClang, makeProject } from "@/lib/diagnose/testing/project";
import { importThreads } from "@/lib/ingest/testing/import-threads";
import { getReport } from "@/lib/queries/get-report";
import { lookUp } from "@/lib/queries/look-up";
import { addToolchain, removeToolchain } from "@/lib/sandbox";
import { writeStandIn } from "@/lib/sandbox/testing/real-tools";
import { thread } from "@/lib/sources/testing/threads";
import { useCli } from "./testing/run-cli";

const { db, place, run } = useCli();
const KEY = "example/compiler#1";
const jsonOf = async (args: string[]) =>
  JSON.parse((await run([...args, "--json"])).stdout.trim().split("\n").at(-1)!);

describe.skipIf(lacksClang())("diagnose with an index", () => {
  test("a report's diagnosis is kept with its run, and a paste is told the flag", async () => {
    const log = makeProject({ "codec.c": CODEC }).compile(["-O2", "-c", "codec.c"]);
    const body = ["```c", CODEC, "```", "`clang -O2 -c codec.c`", "```", log, "```"].join("\n");
    await importThreads(db, thread({ key: KEY, state: "open", body }));
    await addToolchain(place.CRASHDEX_DATA, CLANG, "system");
    onTestFinished(() => removeToolchain(place.CRASHDEX_DATA, "system"));

    const { version } = await jsonOf(["retest", "--diagnose", KEY]);
    const [stored] = (await getReport(db, KEY))!.links.runs.runs;
    expect(stored.findings).toMatchObject({
      stage: "back-end",
      isValid: true,
      passAtFault: expect.any(String),
    });
    const { answer } = (await lookUp(db, { text: log })).crashes[0];
    expect(answer?.sentence).toContain(`compiles with \`-mllvm -disable-cgp\`, tested on ${version}`);
    const again = await run(["retest", "--diagnose", KEY]);
    expect(again.stderr).toContain("0 new runs, 1 done before");
    expect(again.stdout).toMatch(/#1 {2}Crashes on 19[^]*#1 .* It compiles with `-mllvm -disable-cgp`/);

    expect(await jsonOf(["diagnose", KEY])).toMatchObject({ stage: "back-end", matches: [{ report: KEY }] });
  });

  test("finds the stage of a report that calls the front end itself, and answers for that report", async () => {
    const command = "-cc1 -triple x86_64-linux-gnu -emit-obj -O2 codec.c";
    const log = makeProject({ "codec.c": CODEC }).compile(command.split(" "));
    const body = ["```c", CODEC, "```", `\`clang ${command}\``, "```", log, "```"].join("\n");
    const twin = "example/compiler#2";
    await importThreads(
      db,
      thread({ key: KEY, state: "open", body }),
      thread({ key: twin, state: "open", body }),
    );
    expect(await jsonOf(["diagnose", twin])).toMatchObject({
      stage: "back-end",
      runs: expect.arrayContaining([expect.objectContaining({ command: expect.stringContaining("-cc1") })]),
      answer: { report: twin },
    });
  });

  test("ends when it sees no crash before the database has opened", async () => {
    const { folder } = makeProject({ "fine.c": "int a;\n" });
    expect(await run(["diagnose", "--", "ls", `${folder}/fine.c`])).toMatchObject({ status: 2 });
    expect(await run(["diagnose", "--", CLANG, "-c", `${folder}/fine.c`])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("no crash was seen"),
    });
  });

  test("finds a report by the log of a build with assertions", async () => {
    const assertion = [
      'clang: /src/llvm/lib/CodeGen/Tables.cpp:88: void llvm::Tables::sink(): Assertion `Slot && "table has no slot"\' failed.',
      "Stack dump:",
      "0.\tProgram arguments: clang -O2 -c codec.c",
    ].join("\n");
    await importThreads(db, thread({ key: KEY, state: "open", body: `\`\`\`\n${assertion}\n\`\`\`` }));
    const project = makeProject({ "codec.c": CODEC, "assertion.log": `${assertion}\n` });
    const args = ["diagnose", "--json", "--", CLANG, "-O2", "-c", `${project.folder}/codec.c`];
    const firstMatch = async () => JSON.parse((await run(args)).stdout).matches[0];
    expect((await firstMatch())?.verdict ?? "related").toBe("related");

    const checking = writeStandIn(`${project.root}/checking`, "clang version 19.1.7 +assertions", {
      clang: `[ "$1" = -cc1 ] && exit; cat ${project.folder}/assertion.log >&2; kill -ABRT $$`,
    });
    await addToolchain(place.CRASHDEX_DATA, checking, "checking");
    onTestFinished(() => removeToolchain(place.CRASHDEX_DATA, "checking"));
    expect(await firstMatch()).toMatchObject({
      report: KEY,
      verdict: expect.stringMatching(/duplicate|likely/),
    });
  });

  test("--record adds the reduced input to the bucket, whose id can be diagnosed too", async () => {
    const project = makeProject({ "a.c": "int unused;\n#pragma clang __debug parser_crash\n" });
    const source = `${project.folder}/a.c`;
    project.write("a.log", project.compile(["-fno-crash-diagnostics", "-c", source]));
    const log = `${project.folder}/a.log`;
    expect((await run(["diagnose", log])).status).toBe(0);
    expect(await db.bucket.count()).toBe(0);

    const { crashes } = await jsonOf(["match", log, "--record", "nightly"]);
    const { id } = crashes[0].bucket;
    expect(await jsonOf(["diagnose", id, "--reduce", "--minutes", "0.2", "--record"])).toMatchObject({
      stage: "front-end",
    });
    const { diagnosis } = (await getBucket(db, id))!;
    expect(diagnosis?.reduced).toMatchObject({
      text: expect.not.stringContaining("unused"),
      command: "clang -c repro.c",
    });
    await run(["diagnose", log, "--record", "nightly"]);
    expect(await db.bucket.count()).toBe(1);
    expect((await getBucket(db, id))!.diagnosis?.reduced).toEqual(diagnosis?.reduced);
  });
});
