import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { filterPath } from "@/lib/contract/paths";
import { splitName } from "@/lib/model/split-name";

export function FunctionName({ name }: { name: string }): ReactNode {
  const { scope, short } = splitName(name);
  return (
    <Link href={filterPath("frame", name)} className="link-quiet wrap-anywhere">
      {scope && <span className="font-normal text-muted max-sm:hidden">{scope}</span>}
      {short}
    </Link>
  );
}
