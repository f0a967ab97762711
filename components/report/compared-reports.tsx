import type { ReactNode } from "react";
import { CompareFrames, type Side } from "@/components/crash/compare-frames";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Panel } from "@/components/ui/panel";
import { groupPath, reportPath } from "@/lib/contract/paths";
import type { ReportView } from "@/lib/queries/get-report";
import type { SignedCrash } from "@/lib/signature";

type Compared = { report: ReportView; crash: SignedCrash };

export function CompareForm({ left, right }: { left?: string; right?: string }): ReactNode {
  return (
    <form className="flex flex-wrap items-end gap-3">
      <Field label="Report" className="w-72">
        <Input name="left" defaultValue={left} required placeholder="llvm/llvm-project#12345, or its URL" />
      </Field>
      <Field label="Other report" className="w-72">
        <Input name="right" defaultValue={right} required placeholder="llvm/llvm-project#12345, or its URL" />
      </Field>
      <Button type="submit">Compare</Button>
    </form>
  );
}

function toSide({ report, crash }: Compared): Side {
  const label = (
    <>
      <Link href={reportPath(report.key)} className="link-quiet line-clamp-3">
        {report.title}
      </Link>
      <p className="dotted mt-0.5 text-xs font-normal text-muted">
        <span>{report.key}</span>
        {report.crashes.length > 1 && <span>crash {report.crashes.indexOf(crash) + 1}</span>}
        <span>{report.links.sentence}</span>
      </p>
    </>
  );
  return { label, crash };
}

export function ComparedReports({ left, right }: { left: Compared; right: Compared }): ReactNode {
  const { group } = left.report;
  const isSameSignature = left.crash.signature.hash === right.crash.signature.hash;
  return (
    <Panel
      title={isSameSignature ? "Same signature" : "Different signatures"}
      note={
        group && group.slug === right.report.groupSlug ? (
          <Link href={groupPath(group.key)} className="link">
            in one group
          </Link>
        ) : (
          "in different groups"
        )
      }
      flush
    >
      <CompareFrames left={toSide(left)} right={toSide(right)} />
    </Panel>
  );
}
