import type { ReactNode } from "react";

type Props = { side: ReactNode; last?: ReactNode; children: ReactNode };

/** On a narrow screen the side column comes between `children` and `last`. */
export function Columns({ side, last, children }: Props): ReactNode {
  return (
    <div className="grid grid-cols-1 items-start gap-x-4 lg:grid-cols-[minmax(0,1fr)_22rem] lg:grid-rows-[auto_1fr]">
      <div className="*:mb-4">{children}</div>
      <div className="*:mb-4 lg:row-span-2">{side}</div>
      <div>{last}</div>
    </div>
  );
}
