// Installs Crashdex into empty folders, from an `npm pack` tarball and from the git URL of the last commit,
// and checks that each imports and serves, and that nothing asked for a Prisma engine.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { whenServing } from "@/lib/cli/testing/built-cli";
import { removeFolderInUse } from "@/lib/db/testing/remove-folder";
import { crashLog } from "@/lib/ingest/testing/crash-log";
import { PACKAGE_ROOT } from "@/lib/package-root";

const scratch = mkdtempSync(path.join(tmpdir(), "crashdex-install-"));
const engineRequests: string[] = [];
const mirror = createServer((request, response) => {
  engineRequests.push(request.url ?? "");
  response.writeHead(404).end();
});
await once(mirror.listen(0, "127.0.0.1"), "listening");

// Without the settings that npm passed to this script, which a stranger's shell would not have.
const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("npm_"))),
  NODE_ENV: process.env.NODE_ENV,
  DATABASE_URL: "",
  CRASHDEX_DATA: "data",
  PRISMA_ENGINES_MIRROR: `http://127.0.0.1:${(mirror.address() as AddressInfo).port}`,
  // An engine in the user's cache would hide a download.
  XDG_CACHE_HOME: path.join(scratch, "cache"),
};

async function run(cwd: string, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout;
}

async function checkInstall(name: string, source: string): Promise<void> {
  const folder = mkdtempSync(path.join(scratch, "use-"));
  const issue = {
    number: 1,
    url: "https://github.com/example/compiler/issues/1",
    title: "A shift crashes",
    body: `\`\`\`llvm\ndefine void @f() {\n  ret void\n}\n\`\`\`\n${crashLog("Shift")}`,
  };
  writeFileSync(path.join(folder, "package.json"), "{}");
  writeFileSync(path.join(folder, "issues.json"), JSON.stringify([issue]));
  await run(folder, "npm", "install", source);
  const crashdex = path.join(folder, "node_modules/.bin/crashdex");
  assert.match(await run(folder, crashdex, "import", "issues.json"), /^1 added/);

  const server = await whenServing(spawn(crashdex, ["serve", "--port", "0"], { cwd: folder, env }));
  try {
    const page = await (await fetch(`${server.url}/reports/example/compiler/1`)).text();
    assert.match(page, /A shift crashes/);
    const stylesheet = /href="(\/_next\/[^"]+\.css)/.exec(page)?.[1];
    assert.equal((await fetch(`${server.url}${stylesheet}`)).status, 200);
    const lookup = await fetch(`${server.url}/api/v1/match`, {
      method: "POST",
      body: JSON.stringify({ text: crashLog("Shift") }),
    });
    assert.match(await lookup.text(), /"report":"example\/compiler#1"/);
  } finally {
    await server.stop();
  }
  assert.deepEqual(engineRequests, []);
  console.log(`ok  ${name}`);
}

try {
  const tarball = (await run(PACKAGE_ROOT, "npm", "pack", "--silent", "--pack-destination", scratch))
    .trim()
    .split("\n")
    .at(-1);
  await checkInstall("from a tarball", path.join(scratch, tarball ?? ""));
  await checkInstall("from a git URL", `git+${pathToFileURL(PACKAGE_ROOT).href}`);
} finally {
  mirror.close();
  removeFolderInUse(scratch);
}
