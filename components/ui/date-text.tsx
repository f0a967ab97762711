import type { ReactNode } from "react";

type Props = { date: Date | string | null | undefined; withTime?: boolean; fallback?: ReactNode };

/** In UTC and ISO order, so that server and browser agree and a column of dates lines up. */
export function DateText({ date, withTime = false, fallback = null }: Props): ReactNode {
  if (!date || Number.isNaN(new Date(date).getTime())) return fallback;
  const iso = new Date(date).toISOString();
  const day = iso.slice(0, 10);
  const moment = `${day} ${iso.slice(11, 16)} UTC`;
  return (
    <time dateTime={iso} title={moment} className="whitespace-nowrap tabular-nums">
      {withTime ? moment : day}
    </time>
  );
}
