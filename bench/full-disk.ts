// npx tsx bench/full-disk.ts: fills the embedded database's disk during an import. Mounts a tmpfs, so needs root.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statfsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { runBuilt, serveBuilt } from "@/lib/cli/testing/built-cli";
import { writeReports } from "./support/made-up-reports";

const REPORTS = 800;
const scratch = mkdtempSync(path.join(tmpdir(), "crashdex-disk-"));
const disk = mkdtempSync(path.join(scratch, "disk-"));
const ballast = path.join(disk, "ballast");
execFileSync("mount", ["-t", "tmpfs", "-o", "size=600m", "tmpfs", disk]);

async function fillAndFree(leftMb: number): Promise<void> {
  const place = { CRASHDEX_DATA: path.join(disk, `data-${leftMb}`) };
  const file = await writeReports(path.join(scratch, "reports.jsonl"), { seed: 1, from: 1, to: REPORTS });
  const server = await serveBuilt(place);
  const health = (): Promise<Response> => fetch(`${server.url}/api/v1/health`);
  try {
    const { bavail, bsize } = statfsSync(disk);
    writeFileSync(ballast, Buffer.alloc(bavail * bsize - leftMb * 2 ** 20));
    const refused = await runBuilt(place, ["import", file]);
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /^crashdex: .*disk (is|may be) full/);
    assert.equal((await health()).status, 503);

    rmSync(ballast);
    const again = await runBuilt(place, ["import", file]);
    assert.equal(again.status, 0, again.stderr);
    assert.equal((await health()).status, 200);
    assert.match(
      await (await fetch(`${server.url}/api/v1/stats`)).text(),
      new RegExp(`"reports":${REPORTS},`),
    );
    console.log(`ok    With ${leftMb} MB left: "${refused.stderr.trim()}" Then: ${again.stdout.trim()}`);
  } finally {
    await server.stop();
    rmSync(place.CRASHDEX_DATA, { recursive: true });
  }
}

try {
  for (const leftMb of [0, 10, 20]) await fillAndFree(leftMb);
} finally {
  execFileSync("umount", ["--lazy", disk]);
  rmSync(scratch, { recursive: true });
}
