// With a name, writes the next migration. Without, fails if the schema needs one.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { MIGRATIONS_FOLDER, readMigrations } from "@/lib/db/migrate";
import { diffSchema } from "./schema-diff";

const name = process.argv[2];
const migrations = readMigrations();
const sql = await diffSchema(migrations);

if (sql === null) {
  console.log("The migrations match the schema.");
} else if (name) {
  const folder = path.join(MIGRATIONS_FOLDER, `${String(migrations.length + 1).padStart(4, "0")}_${name}`);
  mkdirSync(folder);
  writeFileSync(path.join(folder, "migration.sql"), sql);
  console.log(`Wrote ${folder}`);
} else {
  console.error(`The schema needs a migration. Write it with: npm run migration -- NAME\n\n${sql}`);
}
// The schema engine keeps its connection open.
process.exit(sql === null || name ? 0 : 1);
