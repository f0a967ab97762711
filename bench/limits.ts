// npx tsx bench/limits.ts: each limit under a cap on memory and time, then lopsided input below the limits.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { resultOf, serveBuilt, startBuilt } from "@/lib/cli/testing/built-cli";
import { reportPath } from "@/lib/contract/paths";
import { LIMITS } from "@/lib/model/limits";
import { LOPSIDED, ordinaryText } from "./support/lopsided";
import { REPO } from "./support/made-up-reports";
import { figure, ms, timed } from "./support/measure";
import { get, postLog } from "./support/requests";
import { withScratchDatabase } from "./support/scratch";

const CAPS = { NODE_OPTIONS: "--max-old-space-size=512" };
const TIME_CAP_MS = 10_000;
const LOPSIDED_BYTES = 4_000_000;

const lines = (count: number, line: (n: number) => string): string =>
  Array.from({ length: count }, (_, n) => line(n)).join("\n");

await withScratchDatabase(async (place) => {
  const server = await serveBuilt(place, CAPS);
  let issues = 0;

  async function importText(text: string): Promise<string> {
    const file = path.join(place.CRASHDEX_DATA, "input");
    writeFileSync(file, text);
    const importer = startBuilt(place, ["import", file], CAPS);
    const cap = setTimeout(() => importer.kill("SIGKILL"), 6 * TIME_CAP_MS);
    const { stdout, stderr } = await resultOf(importer).finally(() => clearTimeout(cap));
    return stdout + stderr;
  }
  const importIssue = (body: string): Promise<string> =>
    importText(
      JSON.stringify([
        { number: ++issues, url: `https://github.com/${REPO}/issues/${issues}`, title: "Limits", body },
      ]),
    );
  const pageOf = (body: string): Promise<string> =>
    importIssue(body).then(() => get(server.url + reportPath(`${REPO}#${issues}`)));
  const paste = (text: string): Promise<string> =>
    postLog(server.url, text).then(async (reply) => `${reply.status} ${await reply.text()}`);

  const limits: [string, RegExp, () => Promise<string>][] = [
    ["A paste", /^413 .*5 MB/, () => paste("x".repeat(LIMITS.pasteBytes + 1))],
    ["A paste of 100 MB", /^413 .*5 MB/, () => paste("x".repeat(100e6))],
    ["An issue of 100 MB", /25 MB/, () => importIssue("x".repeat(100e6))],
    [
      "A mail of 100 MB",
      /25 MB/,
      () =>
        importText(
          `From a@example.org Mon Jan  1 00:00:00 2024\nFrom: a@example.org\nSubject: Big\nMessage-ID: <1@example.org>\n\n${"x".repeat(100e6)}`,
        ),
    ],
    [
      "Frames",
      /2,000/,
      () => pageOf(lines(50_000, (n) => `#${n} 0x000055aa000${n + 10_000} llvm::step${n}() (/bin/opt+0x1)`)),
    ],
    [
      "Pipeline nesting",
      /deeper than 100/,
      () => pageOf(`\`\`\`\nopt -passes='${"function(".repeat(5_000)}sroa${")".repeat(5_000)}' a.ll\n\`\`\``),
    ],
    [
      "Highlighting",
      /2,000 lines/,
      () =>
        pageOf(
          `\`\`\`llvm\ndefine void @f() {\n${lines(20_000, (n) => `  %v${n} = add i32 1, ${n}`)}\n}\n\`\`\``,
        ),
    ],
  ];

  try {
    for (const [name, naming, attempt] of limits) {
      const { result, ms: time } = await timed(attempt);
      const isNamed = naming.test(result.replaceAll("<!-- -->", ""));
      figure(
        name,
        `${isNamed ? "named" : "not named"}, ${ms(time)}`,
        `named, ${ms(TIME_CAP_MS)}`,
        isNamed && time < TIME_CAP_MS,
      );
    }

    const uses: Record<string, [RegExp, (text: string) => Promise<string>]> = {
      Paste: [/^200/, paste],
      "Import and page": [/<html/, pageOf],
    };
    for (const [use, [success, work]] of Object.entries(uses)) {
      await work(ordinaryText(LOPSIDED_BYTES));
      const ordinary = (await timed(() => work(ordinaryText(LOPSIDED_BYTES)))).ms;
      for (const [name, unit] of Object.entries(LOPSIDED)) {
        const { result, ms: time } = await timed(() => work(unit(LOPSIDED_BYTES)).catch(String));
        const isMet = success.test(result) && time <= 5 * ordinary;
        figure(`${use}: ${name}`, `${(time / ordinary).toFixed(1)}x ${ms(ordinary)}`, "5x", isMet);
      }
    }

    const replies = await Promise.all(Array.from({ length: 601 }, () => paste("no crash")));
    const isNamed = replies.some((reply) => /^429 .*600 lookups a minute/.test(reply));
    figure("Lookups by one client", isNamed ? "named" : "not named", "named", isNamed);
  } finally {
    await server.stop();
  }
});
