import { z } from "zod";

/** Tables that can be gigabytes, with their primary keys. */
export const LARGE_TABLES = {
  Copy: { key: ["slug", "origin", "part"], rowsAPage: 100 },
  Commit: { key: ["id"], rowsAPage: 2_000 },
} as const;

/** The other tables of what was imported or decided, each after those that it refers to. */
export const SMALL_TABLES = [
  "Alias",
  "Decision",
  "Source",
  "Repository",
  "GitRef",
  "CommitEdge",
  "User",
  "Account",
  "Invitation",
  "ApiToken",
] as const;

export const KEPT_TABLES = [...(Object.keys(LARGE_TABLES) as (keyof typeof LARGE_TABLES)[]), ...SMALL_TABLES];

export type KeptTable = (typeof KEPT_TABLES)[number];

// A backup is gzipped JSON, a value a line: a header, then rows, then the end.

export const headerSchema = z.object({ crashdex: z.literal("backup"), migrations: z.array(z.string()) });

export const entrySchema = z.union([
  z.object({ table: z.enum(KEPT_TABLES), row: z.record(z.string().regex(/^\w+$/), z.unknown()) }),
  z.object({ end: z.literal(true) }),
]);

export type Row = Record<string, unknown>;

export type BackupCounts = {
  copies: number;
  commits: number;
  decisions: number;
  sources: number;
  users: number;
};

export function toBackupCounts(rows: Map<KeptTable, number>): BackupCounts {
  const count = (table: KeptTable): number => rows.get(table) ?? 0;
  return {
    copies: count("Copy"),
    commits: count("Commit"),
    decisions: count("Decision"),
    sources: count("Source"),
    users: count("User"),
  };
}
