import type { ReactNode } from "react";
import { CompareForm, ComparedReports } from "@/components/report/compared-reports";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { getDatabase } from "@/lib/db/client";
import { getReport } from "@/lib/queries/get-report";
import { noSuchReport } from "@/lib/store/find-report-row";

export const metadata = { title: "Compare" };

type Props = { searchParams: Promise<Record<string, string | string[] | undefined>> };

export default async function ComparePage({ searchParams }: Props): Promise<ReactNode> {
  const query = await searchParams;
  const db = await getDatabase();
  const sides = await Promise.all(
    ["left", "right"].map(async (side) => {
      const key = String(query[side] ?? "").trim();
      const report = key ? await getReport(db, key) : null;
      const crash = report?.crashes[Number(query[`${side}Crash`]) - 1] ?? report?.crashes[0];
      const problem = report ? `${report.key} has no crash to compare.` : noSuchReport(key).message;
      return { key, problem: key && !crash ? problem : null, compared: report && crash && { report, crash } };
    }),
  );
  const [left, right] = sides;

  return (
    <>
      <PageHeader title="Compare two crashes" />
      <div className="space-y-4">
        <CompareForm left={left?.key} right={right?.key} />
        {sides.map(
          ({ problem }, index) =>
            problem && <Notice key={index} tone="warn" title={problem} className="wrap-anywhere" />,
        )}
        {left?.compared && right?.compared && <ComparedReports left={left.compared} right={right.compared} />}
      </div>
    </>
  );
}
