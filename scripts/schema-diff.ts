import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { SchemaEngine } from "@prisma/schema-engine-wasm";
import pg from "pg";
import { prepareDataFolder, SOCKET_PORT } from "@/lib/db/embedded/folder";
import { SharedSession } from "@/lib/db/embedded/shared-session";
import type { Migration } from "@/lib/db/migrate";
import { PACKAGE_ROOT } from "@/lib/package-root";

const SCHEMA_FOLDER = path.join(PACKAGE_ROOT, "prisma");

type Bindings = { SchemaEngine: typeof SchemaEngine; __wbg_set_wasm: (exports: unknown) => void };

/** Prisma's schema engine as WebAssembly: the native one is a download, which can fail. */
async function loadSchemaEngine(): Promise<typeof SchemaEngine> {
  const url = import.meta.resolve("@prisma/schema-engine-wasm/schema_engine_bg");
  const bindings = (await import(url)) as Bindings;
  const { instance } = await WebAssembly.instantiate(readFileSync(new URL("schema_engine_bg.wasm", url)), {
    "./schema_engine_bg.js": bindings,
  });
  // Where the engine leaves its last words.
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  return bindings.SchemaEngine;
}

// The engine reads catalog types that Prisma's adapter does not know: "char", name and their arrays.
const AS_TEXT: Record<number, number> = { 18: 25, 19: 25, 1002: 1009, 1003: 1009 };

function catalogPool(socket: string): pg.Pool {
  const pool = new pg.Pool({ host: path.dirname(socket), port: SOCKET_PORT, user: "postgres" });
  return pool.on("connect", (client) => {
    // The engine panics on the NOT NULL constraints that PostgreSQL 18 began to list. Columns tell it the same.
    const query = client.query.bind(client) as (config: pg.QueryConfig, ...rest: unknown[]) => unknown;
    Object.assign(client, {
      query: (config: pg.QueryConfig, ...rest: unknown[]) =>
        query({ ...config, text: config.text.replace("contype NOT IN (", "contype NOT IN ('n', ") }, ...rest),
    });
    client.connection.prependListener("rowDescription", ({ fields }: { fields: pg.FieldDef[] }) => {
      for (const field of fields) field.dataTypeID = AS_TEXT[field.dataTypeID] ?? field.dataTypeID;
    });
  });
}

/** The SQL that takes a database with these migrations to the Prisma schema, or null if it is there. */
export async function diffSchema(migrations: Migration[]): Promise<string | null> {
  const files = [
    { path: "schema.prisma", content: readFileSync(path.join(SCHEMA_FOLDER, "schema.prisma"), "utf8") },
  ];
  const pglite = await PGlite.create();
  for (const { sql } of migrations) await pglite.exec(sql);

  const folder = prepareDataFolder(mkdtempSync(path.join(tmpdir(), "crashdex-schema-")));
  const session = new SharedSession(pglite, { idleOwnerMs: 60_000, onPanic: () => process.exit(1) });
  const server = createServer((client) => session.serve(client));
  await once(server.listen(folder.socket), "listening");
  try {
    const adapter = new PrismaPg(catalogPool(folder.socket));
    const engine = await (
      await loadSchemaEngine()
    ).new(
      { datamodels: files.map((file) => [file.path, file.content]) },
      () => undefined,
      bindMigrationAwareSqlAdapterFactory(adapter),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: SCHEMA_FOLDER },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? null : stdout;
  } finally {
    rmSync(folder.root, { recursive: true });
  }
}
