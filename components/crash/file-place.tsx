import type { ReactNode } from "react";
import { ExternalLink } from "@/components/ui/external-link";
import { Link } from "@/components/ui/link";
import { filterPath } from "@/lib/contract/paths";
import { baseName } from "@/lib/model/base-name";
import type { SourceTree } from "@/lib/reproduce";
import { sourceLink } from "@/lib/reproduce/browser";

type Props = { file: string; line: number | null; tree: SourceTree | null };

export function FilePlace({ file, line, tree }: Props): ReactNode {
  const source = sourceLink(tree, { file, line });
  return (
    <span className="wrap-anywhere">
      <Link href={filterPath("file", baseName(file))} className="link-quiet">
        {baseName(file)}
      </Link>
      {line ? `:${line}` : null}
      {source && (
        <ExternalLink
          href={source.url}
          className="link ml-2 font-sans text-xs whitespace-nowrap"
          title={source.ref ? `At ${source.ref}` : "Today's file: the build's revision is not known"}
        >
          source
        </ExternalLink>
      )}
    </span>
  );
}
