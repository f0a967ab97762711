import { z } from "zod";
import type { Reader } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { describeRef } from "@/lib/queries/describe-ref";
import { analyzeThread, type SignedCrash } from "@/lib/signature";
import { loadThreads } from "@/lib/store/load-threads";
import { resolveSlug } from "@/lib/store/resolve-slugs";

export const sidesRequestSchema = z.object({
  report: z.string().max(1_000),
  link: z.enum(["duplicate-of", "fixed-by"]),
  target: z.string().max(1_000).transform(storable),
  ours: z.coerce.number().int(),
  theirs: z.coerce.number().int(),
});

export type ReportSide = {
  key: string;
  title: string;
  url: string | null;
  status: string;
  author: string | null;
  createdAt: string | null;
  labels: string[];
  crash: SignedCrash | null;
  /** The start of its best reproducer, or else of its text. */
  excerpt: { isReproducer: boolean; text: string };
};

/** A side is null when it is not imported. */
export type Sides = { report: ReportSide | null; original: ReportSide | null; fixSubject: string | null };

const EXCERPT_CHARACTERS = 3_000;

async function getReportSide(db: Reader, key: string, crashIndex: number): Promise<ReportSide | null> {
  const slug = await resolveSlug(db, key);
  const row = await db.report.findUnique({
    where: { slug },
    select: { key: true, title: true, status: true, labels: true },
  });
  const thread = row && (await loadThreads(db, [slug])).get(slug);
  if (!row || !thread) return null;
  const { crashes, reproducers } = analyzeThread(thread);
  const reproducer = reproducers.flatMap(({ files }) => files)[0]?.text;
  const [opening] = thread.posts;
  return {
    ...row,
    url: thread.url,
    author: opening?.author ?? null,
    createdAt: thread.createdAt,
    crash: crashes[crashIndex] ?? null,
    excerpt: {
      isReproducer: !!reproducer,
      text: (reproducer ?? opening?.body ?? "").slice(0, EXCERPT_CHARACTERS),
    },
  };
}

/** What the queue shows of a suggestion's two ends. */
export async function getSides(
  db: Reader,
  { report, link, target, ours, theirs }: z.infer<typeof sidesRequestSchema>,
): Promise<Sides> {
  return {
    report: await getReportSide(db, report, ours),
    original: link === "duplicate-of" ? await getReportSide(db, target, theirs) : null,
    fixSubject: link === "fixed-by" ? await describeRef(db, target) : null,
  };
}
