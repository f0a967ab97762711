import type { ReactNode } from "react";
import { RefLink } from "@/components/links/ref-link";
import { Link } from "@/components/ui/link";
import type { DoubtJson, LookupJson, MatchJson } from "@/lib/contract/match";
import { reportPath } from "@/lib/contract/paths";
import { projectOf } from "@/lib/model/keys";
import { Banner } from "./answer-banner";

type Props = { doubt: DoubtJson; matches: MatchJson[]; coverage: LookupJson["coverage"] };

/** In place of an answer: the closest report, or the different fixes that such a crash has had. */
export function DoubtBanner({ doubt: { headline, fixes }, matches, coverage }: Props): ReactNode {
  const reportLink = (key: string): ReactNode => (
    <Link href={reportPath(key)} className="link">
      {key}
    </Link>
  );
  const [closest] = matches;
  return (
    <Banner tone="neutral" sentence={headline}>
      {fixes.length > 0 ? (
        <ul aria-label="Earlier fixes">
          {fixes.map(({ report, ref, date }) => (
            <li key={report}>
              {reportLink(report)}, fixed by{" "}
              <RefLink target={ref} isImported={false} repo={projectOf(report)} />
              {date && ` on ${date}`}
            </li>
          ))}
        </ul>
      ) : (
        closest && (
          <p>
            {reportLink(closest.report)} <span className="ml-1">{closest.title}</span>
          </p>
        )
      )}
      <p className="text-muted">
        {coverage.summary}{" "}
        <Link href="/sources" className="link">
          See the sources
        </Link>
      </p>
      {coverage.warnings.map((warning) => (
        <p key={warning} className="font-medium text-warn">
          {warning}
        </p>
      ))}
    </Banner>
  );
}
