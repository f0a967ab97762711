import { createReadStream } from "node:fs";
import { readdir } from "node:fs/promises";
import path from "node:path";
import { LRUCache } from "lru-cache";
import { C_FAMILY, LANGUAGES } from "@/lib/crash";
import { groupBy } from "@/lib/model/group-by";
import { gunzip } from "@/lib/sources/bytes/gunzip";
import { unpack } from "@/lib/sources/logs/unpack";

export type Input = { name: string; bytes: Buffer };

const LARGEST_INPUT_BYTES = 1024 * 1024;
/** An archive's inputs are held in memory, since it cannot be read out of order. */
const HELD_BYTES = 200 * 1024 * 1024;

const EXTENSIONS = new Set([
  ...[...LANGUAGES, ...C_FAMILY].flatMap(({ names }) => names.split(" ")),
  "bc",
  "mlirbc",
  "spv",
]);
export const isSource = (name: string): boolean => EXTENSIONS.has(path.extname(name).slice(1).toLowerCase());

/** A folder's source files by their stems, and how many other files it has. */
type Listing = { sources: Map<string, string[]>; others: number };

function toListing(names: string[]): Listing {
  const sources = names.filter(isSource);
  return {
    sources: groupBy(sources, (name) => path.parse(name).name),
    others: names.length - sources.length,
  };
}

/** Those named like the log (`a.ll` for `a.log` and `a.ll.stderr`) or in it. A folder's only log has all. */
function belongingTo(logName: string, text: string, { sources, others }: Listing): string[] {
  const stems = [...logName.matchAll(/\./g)].map(({ index }) => logName.slice(0, index));
  const named = [...new Set(text.match(/[\w.+-]+/g))].filter(
    (word) => isSource(word) && sources.get(path.parse(word).name)?.includes(word),
  );
  const own = new Set([...stems.flatMap((stem) => sources.get(stem) ?? []), ...named]);
  return (own.size > 0 || others > 1 ? [...own] : [...sources.values()].flat()).filter(
    (name) => name !== logName,
  );
}

/** Every file in a file or archive. Only a source file of a size worth keeping has its bytes. */
async function readSources(file: string): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  let room = HELD_BYTES;
  const options = { gunzip, isNamed: false, withInputs: true };
  for await (const found of unpack({ name: file, bytes: createReadStream(file) }, options)) {
    if ("problem" in found) continue;
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of isSource(found.name) && room > 0 ? found.bytes : []) {
      if ((size += chunk.length) > LARGEST_INPUT_BYTES) break;
      chunks.push(chunk);
    }
    const bytes = Buffer.concat(size > LARGEST_INPUT_BYTES ? [] : chunks);
    room -= bytes.length;
    files.set(found.name, bytes);
  }
  return files;
}

type Archive = { files: Map<string, Buffer>; listings: Map<string, Listing> };

async function readArchive(file: string): Promise<Archive> {
  // The reading of the logs names the damage.
  const files = await readSources(file).catch(() => new Map<string, Buffer>());
  const folders = [...groupBy([...files.keys()], (name) => path.dirname(name))];
  const listings = folders.map(
    ([folder, names]) => [folder, toListing(names.map((name) => path.basename(name)))] as const,
  );
  return { files, listings: new Map(listings) };
}

/** Finds the source files that lay beside a log, on disk or in its archive. */
export class InputFinder {
  private readonly archives = new LRUCache<string, Promise<Archive>>({ max: 1, memoMethod: readArchive });
  private readonly folders = new LRUCache<string, Promise<Listing>>({
    max: 20,
    memoMethod: async (folder) => toListing(await readdir(folder).catch(() => [])),
  });

  /** The smallest first. `onDisk` is the log's own file, or the archive that holds it. */
  async beside(log: { file: string; text: string }, onDisk: string): Promise<Input[]> {
    const [folder, logName] = [path.dirname(log.file), path.basename(log.file)];
    const archive = log.file === onDisk ? null : await this.archives.memo(onDisk);
    const listing = archive ? archive.listings.get(folder) : await this.folders.memo(folder);
    const inputs: Input[] = [];
    for (const name of listing ? belongingTo(logName, log.text, listing) : []) {
      const file = `${folder}/${name}`;
      const bytes = (archive?.files ?? (await readSources(file))).get(file);
      if (bytes?.length) inputs.push({ name, bytes });
    }
    return inputs.sort((a, b) => a.bytes.length - b.bytes.length);
  }
}
