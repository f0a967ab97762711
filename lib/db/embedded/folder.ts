import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, realpathSync } from "node:fs";
import path from "node:path";
import { CrashdexError } from "@/lib/model/errors";

export const SOCKET_PORT = 5432;
const SOCKET_NAME = `.s.PGSQL.${SOCKET_PORT}`;
const CLUSTER_NAME = "postgres";
const LONGEST_SOCKET_PATH = 100;

export type DataFolder = { root: string; cluster: string; lock: string; log: string; socket: string };

/** Not the TMPDIR of the moment: every process must arrive at the same place. */
function shortPrivateFolder(root: string): string {
  const folder = `/tmp/crashdex-${createHash("sha256").update(root).digest("hex").slice(0, 24)}`;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = lstatSync(folder);
  if (uid !== process.getuid?.() || mode & 0o077) {
    throw new CrashdexError("unavailable", `${folder} is open to other users. Remove it, and try again.`);
  }
  return folder;
}

export const hasCluster = (folder: string): boolean => existsSync(path.join(folder, CLUSTER_NAME));

/** Names what the embedded database keeps in a folder that exists. */
export function dataFolderAt(folder: string): DataFolder {
  const root = realpathSync(folder);
  const socketFits = Buffer.byteLength(path.join(root, SOCKET_NAME)) <= LONGEST_SOCKET_PATH;
  return {
    root,
    cluster: path.join(root, CLUSTER_NAME),
    lock: path.join(root, "database.lock"),
    log: path.join(root, "database.log"),
    socket: path.join(socketFits ? root : shortPrivateFolder(root), SOCKET_NAME),
  };
}

export function prepareDataFolder(folder: string): DataFolder {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return dataFolderAt(folder);
}
