// npx tsx scripts/preview-rules.ts: which stored groups the signature rules in this checkout would split or merge.
// Run it before any other command, since those derive old data again once SIGNATURE_VERSION is raised.
import { print } from "@/lib/cli/output";
import { connect } from "@/lib/db/connect";
import { previewRegrouping } from "@/lib/ingest/groups/preview-regrouping";
import { settings } from "@/lib/settings";

const db = await connect(settings());
const { reports, changedSignatures, splits, merges } = await previewRegrouping(db).finally(() =>
  db.$disconnect(),
);

for (const [heading, changes] of [
  ["Would split into", splits],
  ["Would merge", merges],
] as const) {
  for (const parts of changes) {
    print(`${heading}:`);
    for (const { keys, signature } of parts) print(`  ${keys.join(", ")}\n    ${signature ?? "(no crash)"}`);
  }
}
print(
  `Reports: ${reports}. Changed signatures: ${changedSignatures}. Splits: ${splits.length}. Merges: ${merges.length}.`,
);
