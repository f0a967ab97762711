import { count } from "@/lib/model/count";

const UNITS = [
  { name: "day", seconds: 86_400 },
  { name: "hour", seconds: 3_600 },
  { name: "minute", seconds: 60 },
];

/** A rough length of time: "40 seconds", "90 minutes", "3 hours". */
export function describeDuration(seconds: number): string {
  const unit = UNITS.find((candidate) => seconds >= 2 * candidate.seconds) ?? { name: "second", seconds: 1 };
  return count(Math.max(1, Math.round(seconds / unit.seconds)), unit.name);
}

/** "waiting 30 minutes, until 14:05 UTC" */
export function describeWait(seconds: number): string {
  const until = new Date(Date.now() + seconds * 1000).toISOString().slice(11, 16);
  return `waiting ${describeDuration(seconds)}, until ${until} UTC`;
}
