// npx tsx bench/match-cli.ts FOLDER: the command-line rows of `npm run bench`, for your own logs and database.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { settings } from "@/lib/settings";
import { DIFFERENT_LOGS, measureCli } from "./scale/measure-cli";
import { printFigure } from "./support/measure";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name a folder with a log in each file.");
const logs = readdirSync(folder)
  .sort()
  .slice(0, DIFFERENT_LOGS)
  .map((name) => readFileSync(path.join(folder, name), "utf8"));
const { DATABASE_URL, CRASHDEX_DATA } = settings();
(await measureCli({ DATABASE_URL, CRASHDEX_DATA }, logs)).forEach(printFigure);
