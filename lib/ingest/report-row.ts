import type { Prisma } from "@/lib/db/client";
import { storable } from "@/lib/db/storable";
import { baseName } from "@/lib/model/base-name";
import { projectOf, sortKeyOf } from "@/lib/model/keys";
import { type Analysis, RULES_VERSION } from "@/lib/signature";

export type ReportRow = Omit<Prisma.ReportCreateManyInput, "slug">;

const LONGEST_CELL = 500;

function cell(text: string | null | undefined): string | null {
  return text ? storable(text.slice(0, LONGEST_CELL)) : null;
}

/** The columns that a thread alone decides. */
export function toReportRow({ thread, crashes: [crash] }: Analysis): ReportRow {
  const topFrame = crash?.frames.find(
    (frame) => frame.function && frame.function === crash.signature.topFrame,
  );
  return {
    key: thread.key,
    sortKey: sortKeyOf(thread.key),
    project: projectOf(thread.key),
    title: cell(thread.title) ?? cell(crash?.signature.text) ?? "(no title)",
    state: thread.state,
    labels: thread.labels ?? [],
    createdAt: thread.createdAt,
    closedAt: thread.closedAt,
    isExample: thread.isExample ?? false,
    rulesVersion: RULES_VERSION,
    kind: cell(crash?.kind),
    message: cell(crash?.message),
    topFrame: cell(crash?.signature.topFrame),
    file: cell(baseName(topFrame?.file ?? crash?.location?.file ?? "")),
    tool: cell(crash?.tool),
    version: cell(crash?.build.version),
    pass: cell(crash?.pass),
    architecture: cell(crash?.architecture),
    signatureHash: crash?.signature.hash ?? null,
    broadByRule: crash?.signature.broadReason ?? null,
  };
}
