// Installs and builds whatever is missing or out of date. It runs before anything is installed, so it is
// plain JavaScript and uses only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";

const STAMP = ".next/built-from";
const SOURCES = ["app", "components", "lib", "prisma", "package.json", "package-lock.json", "next.config.js"];
const NOT_BUILT_FROM = /^lib\/db\/generated|\/(testing|fixtures)\/|\.test\.tsx?$/;

const env = {
  ...process.env,
  PATH: `${path.resolve("node_modules/.bin")}${path.delimiter}${process.env.PATH}`,
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  // Any executable will do: it only keeps `prisma generate` from downloading an engine that it does not use.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};

/** @param {string} command */
function run(command) {
  // Onto standard error, so that the output of `npm pack --json` stays JSON.
  const { status } = spawnSync(command, { shell: true, stdio: ["ignore", 2, 2], env });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} file @returns {Record<string, { version?: string, optional?: boolean }>} */
function packagesIn(file) {
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).packages : {};
}

/** @returns {boolean} */
function isInstalled() {
  const installed = packagesIn("node_modules/.package-lock.json");
  return Object.entries(packagesIn("package-lock.json")).every(
    ([folder, { version, optional }]) => !folder || optional || installed[folder]?.version === version,
  );
}

/** @param {string} source @returns {string[]} */
function filesIn(source) {
  if (NOT_BUILT_FROM.test(source)) return [];
  if (!statSync(source).isDirectory()) return [source];
  return readdirSync(source)
    .sort()
    .flatMap((name) => filesIn(`${source}/${name}`));
}

/** @returns {string} */
function fingerprint() {
  const hash = createHash("sha256");
  for (const file of SOURCES.flatMap(filesIn)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

if (process.argv.includes("--install") && !isInstalled()) run("npm ci --include=dev --ignore-scripts");

const sources = fingerprint();
if (!existsSync("dist/cli.js") || !existsSync(STAMP) || readFileSync(STAMP, "utf8") !== sources) {
  run("prisma generate --no-hints");
  run("tsx scripts/build-cli.ts");
  // A Turbopack build holds symbolic links, which `npm pack` drops.
  run("next build --webpack");
  writeFileSync(STAMP, sources);
}
