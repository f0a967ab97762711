// Scores the labels that `crashdex comment` suggests, each report left out in turn: tsx bench/labels.ts
// It reads the database that the settings name, so import a labelled tracker first.
import { connect } from "@/lib/db/connect";
import { componentsIn, suggestLabels } from "@/lib/queries/comment/suggest-labels";
import { settings } from "@/lib/settings";
import { loadAnalyses } from "@/lib/store/load-analyses";
import { figure } from "./support/measure";

const db = await connect(settings());
const outcomes: { suggested: string[]; own: string[] }[] = [];
for (const report of await db.report.findMany({ where: { kind: { not: null } } })) {
  const crash = (await loadAnalyses(db, [report.slug])).get(report.slug)?.crashes[0];
  outcomes.push({
    suggested: crash ? await suggestLabels(db, report, crash) : [],
    own: componentsIn(report.labels),
  });
}
await db.$disconnect();

function share(name: string, hits: boolean[], least: number): void {
  const count = hits.filter(Boolean).length;
  const percent = (100 * count) / hits.length;
  figure(name, `${count} of ${hits.length}, ${percent.toFixed(1)}%`, `${least}% or more`, percent >= least);
}

// A report that nobody gave a component cannot say whether a suggestion is right.
const judged = outcomes.filter(({ own }) => own.length > 0);
share(
  "Suggested labels that the report has",
  judged.flatMap(({ suggested, own }) => suggested.map((label) => own.includes(label))),
  85,
);
share(
  "Crash reports that get a label",
  outcomes.map(({ suggested }) => suggested.length > 0),
  50,
);
console.log(`${judged.length} of the ${outcomes.length} have a component label to judge by.`);
