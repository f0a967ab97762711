import fs, { existsSync, renameSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { totalmem } from "node:os";
import { type Extension, PGlite } from "@electric-sql/pglite";
import { messageOf } from "@/lib/model/errors";

/** PGlite's own. A change of it is a change of the stored format. */
export const POSTGRES_MAJOR = "19";

/** The most is room for the indexes of 100,000 reports. PGlite takes it all at its start, so a small machine gets less. */
const BUFFERS_MB = Math.min(Math.ceil(totalmem() / 16e6), 384);
/** Clearing the buffers is a third of the start, and a few lookups never fill them. */
const BRIEF_BUFFERS_MB = 32;

const SETTINGS = [
  "wal_sync_method=fsync",
  "timezone=UTC",
  "work_mem=32MB",
  "wal_buffers=16MB",
  // Otherwise the log of the last import stays on disk for reuse, and is as large as the database.
  "wal_recycle=off",
  // Above what an import adds between two calls of `mergeSearchEntries`.
  "gin_pending_list_limit=6MB",
  "default_toast_compression=lz4",
  "random_page_cost=1.1",
  // ANALYZE holds up every client, so it takes a small sample.
  "default_statistics_target=20",
];

type NodeFileSystem = { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };

/** PGlite starts with fsync off (`-F`), and its file system has no fsync to call. */
const durableWrites: Extension = {
  name: "durable-writes",
  setup: (_pglite, options: { preRun: unknown[] }) => {
    const supplyFsync = ({ NODEFS }: { NODEFS: NodeFileSystem }): void => {
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fs.fsyncSync(nfd);
        return 0;
      };
    };
    return Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, supplyFsync] } });
  },
};

/** Built aside and then moved, so that a crash never leaves half a cluster. */
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  renameSync(draft, folder);
}

export async function openCluster(folder: string, { isBrief = false } = {}): Promise<PGlite> {
  if (!existsSync(folder)) await createCluster(folder);
  const damaged = (cause: unknown): never => {
    console.error(messageOf(cause));
    throw new Error(
      "Its files are damaged, or its disk is full. Free some space and try again. If that does not help, move the " +
        "folder aside, and run `crashdex restore` with your latest backup. database.log there has the details.",
    );
  };
  const major = (await readFile(`${folder}/PG_VERSION`, "utf8").catch(damaged)).trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `Its files are PostgreSQL ${major}'s, from another release of Crashdex, and are left untouched. ` +
        `This release opens those of PostgreSQL ${POSTGRES_MAJOR}.`,
    );
  }
  return PGlite.create(folder, {
    extensions: { durableWrites },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...["-c", `shared_buffers=${isBrief ? BRIEF_BUFFERS_MB : BUFFERS_MB}MB`],
      ...SETTINGS.flatMap((setting) => ["-c", setting]),
    ],
  }).catch(damaged);
}
