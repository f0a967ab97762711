import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { Panel } from "@/components/ui/panel";

type Props = { title: string; intro: ReactNode; footnote?: ReactNode; children: ReactNode };

export function NarrowPage({ title, intro, footnote, children }: Props): ReactNode {
  return (
    <div className="mx-auto max-w-sm sm:pt-10">
      <PageHeader title={title}>{intro}</PageHeader>
      <Panel>
        <div className="space-y-4">{children}</div>
      </Panel>
      {footnote && <p className="mt-3 text-xs text-muted">{footnote}</p>}
    </div>
  );
}
