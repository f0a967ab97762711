import { Fragment, type ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { commitPath, reportPath } from "@/lib/contract/paths";
import { REPORTS_NAMED, type Phrase } from "@/lib/triage/describe-action";

const HASH = /^[0-9a-f]{7,64}$/;

function Part({ part }: { part: Phrase[number] }): ReactNode {
  if (typeof part === "string") return part;
  if ("ref" in part) {
    if (!HASH.test(part.ref)) return <code>{part.ref}</code>;
    return (
      <Link href={commitPath(part.ref)} className="link font-mono text-code">
        {part.ref.slice(0, 12)}
      </Link>
    );
  }
  const more = part.reports.length - REPORTS_NAMED;
  return (
    <>
      {part.reports.slice(0, REPORTS_NAMED).map((key, index) => (
        <Fragment key={key}>
          {index > 0 && ", "}
          <Link href={reportPath(key)} className="link">
            {key}
          </Link>
        </Fragment>
      ))}
      {more > 0 && ` and ${more} more`}
    </>
  );
}

export function PhraseText({ phrase }: { phrase: Phrase }): ReactNode {
  return phrase.map((part, index) => <Part key={index} part={part} />);
}
