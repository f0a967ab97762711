// Imports a generated mbox with the built CLI, and prints the importer's peak memory.
// Usage: npm run build && npx tsx bench/mbox.ts [MEGABYTES]
import { spawnSync } from "node:child_process";
import { createWriteStream, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { removeFolderInUse } from "@/lib/db/testing/remove-folder";
import { exampleThreads } from "@/lib/demo/examples";
import { PACKAGE_ROOT } from "@/lib/package-root";

const MB = 1024 * 1024;
const TARGET_MB = 500;
const MESSAGES_A_THREAD = 4;
/** One message in this many carries a preprocessed source, as crash reports do. */
const ATTACHMENT_EVERY = 200;
const ATTACHMENT_LINES = 25_000;
const PRINT_PEAK = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

const reports = exampleThreads().map(({ posts }) => posts[0]?.body ?? "");

function message(index: number): string {
  const root = index - (index % MESSAGES_A_THREAD);
  const report = reports[(root / MESSAGES_A_THREAD) % reports.length] ?? "";
  const text =
    index === root ? report : `${report.replace(/^/gm, "> ")}\n\nFrom here it looks the same (${index}).`;
  const source = (): string =>
    Array.from(
      { length: ATTACHMENT_LINES },
      (_, line) => `int f${index}_${line}(int x) { return x + ${line}; }`,
    ).join("\n");
  const attachment = (): string[] => [
    "--part",
    'Content-Disposition: attachment; filename="crash.c"',
    "Content-Transfer-Encoding: base64",
    "",
    Buffer.from(source()).toString("base64").replace(/.{76}/g, "$&\n"),
  ];
  return [
    "From reporter@example.org Fri Jan  5 10:00:00 2024",
    "From: Reporter <reporter@example.org>",
    `Date: ${new Date(Date.UTC(2020, 0, 1, 0, index)).toUTCString()}`,
    `Subject: ${index === root ? "" : "Re: "}Crash ${root}`,
    `Message-ID: <${index}@example.org>`,
    ...(index === root ? [] : [`References: <${root}@example.org>`]),
    "Content-Type: multipart/mixed; boundary=part",
    "",
    "--part",
    "",
    text,
    ...(index % ATTACHMENT_EVERY === 0 ? attachment() : []),
    "--part--",
    "\n",
  ].join("\n");
}

const megabytes = z.coerce
  .number()
  .positive()
  .parse(process.argv[2] ?? 1024);
const folder = mkdtempSync(path.join(tmpdir(), "crashdex-mbox-"));
const file = path.join(folder, "list.mbox");
let messages = 0;

function* archive(): Iterable<string> {
  for (let size = 0; size < megabytes * MB; messages++) {
    const text = message(messages);
    size += Buffer.byteLength(text);
    yield text;
  }
}

try {
  await pipeline(archive(), createWriteStream(file));
  const started = performance.now();
  const run = spawnSync(
    process.execPath,
    ["--import", PRINT_PEAK, path.join(PACKAGE_ROOT, "bin/crashdex.js"), "import", file, "--json"],
    { encoding: "utf8", env: { ...process.env, CRASHDEX_DATA: path.join(folder, "data"), DATABASE_URL: "" } },
  );
  const seconds = (performance.now() - started) / 1000;
  if (run.status !== 0) throw new Error(`The import failed:\n${run.stderr}`);

  const peak = Number(/^peak (\d+)/m.exec(run.stderr)?.[1]) / 1024;
  const { added } = z.object({ added: z.number() }).parse(JSON.parse(run.stdout));
  const threads = Math.ceil(messages / MESSAGES_A_THREAD);
  console.log(
    `${megabytes} MB, ${messages} messages in ${threads} threads: ${added} added in ${seconds.toFixed(0)} s`,
  );
  console.log(`The importer's peak memory: ${peak.toFixed(0)} MB (target: under ${TARGET_MB} MB)`);
  if (!(peak < TARGET_MB) || added !== threads) process.exitCode = 1;
} finally {
  removeFolderInUse(folder);
}
