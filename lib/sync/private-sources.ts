import type { Database, Reader } from "@/lib/db/client";
import { CrashdexError } from "@/lib/model/errors";
import { projectOf } from "@/lib/model/keys";
import { settings } from "@/lib/settings";
import { definitionOf, type SourceDefinition } from "@/lib/sources/definition";
import { isGithubEnterprise } from "@/lib/sources/github/location";
import {
  isOnOpenNetwork,
  isPublicClone,
  networkOf,
  refuseIfServerIsPublic,
} from "@/lib/sources/remote/public-place";
import { readCopy } from "@/lib/store/copy";

/** In the table of what belongs to one installation and goes into no backup. */
const SERVED_PUBLICLY = { name: "served-publicly" };

/** What is known without asking the source. */
function looksPrivate({ kind, location, options }: SourceDefinition): boolean {
  if (kind === "github") return Boolean(options.allowPrivate) || isGithubEnterprise();
  return kind === "git" && !/^https?:/.test(location);
}

async function isReadableByAnyone(source: SourceDefinition): Promise<boolean> {
  if (looksPrivate(source)) return false;
  if (source.kind === "github") return true;
  return source.kind === "git" ? isPublicClone(source.location) : isOnOpenNetwork(new URL(source.location));
}

/** A public server takes only sources that anyone can read. */
export async function refusePrivateSource(source: SourceDefinition): Promise<void> {
  if (settings().CRASHDEX_PUBLIC && !(await isReadableByAnyone(source))) refuseIfServerIsPublic();
}

/** The repositories whose latest issue was read from a private place. Their source may be gone, or never have been. */
async function privatelyReadProjects(db: Reader): Promise<string[]> {
  const rows = await db.$queryRaw<{ slug: string; content: string }[]>`
    SELECT DISTINCT ON (split_part(slug, '#', 1)) slug, content FROM "Copy" WHERE origin = 'api'
    ORDER BY split_part(slug, '#', 1), "changedAt" DESC NULLS LAST`;
  return rows.flatMap(({ slug, content }) => (readCopy(content).mayBePrivate && projectOf(slug)) || []);
}

/** Inside a string of the stored JSON the quotes would be escaped, so no mail's text can pass for the mark. */
async function privatelyReadMail(db: Reader): Promise<string[]> {
  const where = { origin: "mail", content: { contains: '"mayBePrivate":true' } };
  const copy = await db.copy.findFirst({ where, select: { slug: true } });
  return copy ? [`mail from a private network, such as ${copy.slug}`] : [];
}

/** A name that does not resolve right now must not keep a server from starting. */
async function privateLocations(db: Reader): Promise<string[]> {
  const locations: string[] = [];
  for (const source of (await db.source.findMany()).map(definitionOf)) {
    const { kind, location } = source;
    if (looksPrivate(source) || (kind !== "github" && (await networkOf(new URL(location))) === "private"))
      locations.push(location);
  }
  return locations;
}

/** The histories with a commit or a ref that no public clone has. Their clone may have been imported, or removed. */
async function privatelyClonedHistories(db: Reader): Promise<string[]> {
  const rows = await db.$queryRaw<{ repo: string }[]>`
    SELECT repo FROM "Commit" WHERE chain IS NOT NULL AND NOT "isPublic"
    UNION SELECT repo FROM "GitRef" WHERE "publicHash" IS NULL`;
  return rows.map(({ repo }) => `the git history of ${repo}`);
}

/** Keeps a public server from starting on a database that was filled for a closed one. */
export async function refusePrivateData(db: Reader): Promise<void> {
  if (!settings().CRASHDEX_PUBLIC) return;
  const histories = await privatelyClonedHistories(db);
  const names = new Set([
    ...(await privateLocations(db)),
    ...(await privatelyReadProjects(db)),
    ...(await privatelyReadMail(db)),
    ...histories,
  ]);
  if (names.size === 0) return;
  const toClear =
    histories.length > 0
      ? " If a history is public, add its https address as a source and run `crashdex sync`."
      : "";
  throw new CrashdexError(
    "forbidden",
    `CRASHDEX_PUBLIC shows everything to anyone, and these may be private: ${[...names].join(", ")}. Unset it, or serve a new database restored from \`crashdex backup --public\`.${toClear}`,
  );
}

/** A server notes at its start whether it is public, since a shell beside it has an environment of its own. */
export async function recordPublicSetting(db: Database): Promise<void> {
  if (settings().CRASHDEX_PUBLIC)
    await db.secret.createMany({ data: { ...SERVED_PUBLICLY, value: "" }, skipDuplicates: true });
  else await db.secret.deleteMany({ where: SERVED_PUBLICLY });
}

/** Makes a command refuse what the database's server would. Call it before taking anything in. */
export async function adoptPublicSetting(db: Database): Promise<void> {
  if (await db.secret.count({ where: SERVED_PUBLICLY })) settings().CRASHDEX_PUBLIC = true;
}
