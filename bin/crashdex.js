#!/usr/bin/env node
import { existsSync } from "node:fs";

const program = new URL("../dist/cli.js", import.meta.url);

if (existsSync(program)) {
  await import(program.href);
} else {
  console.error("crashdex: this checkout is not built yet. Run `npm start` or `npm run build` once.");
  process.exitCode = 1;
}
