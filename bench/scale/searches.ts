import { bugOf } from "../support/made-up-reports";
import { Random } from "../support/random";
import { word } from "../support/vocabulary";

/** A mix of what people search for, from a word in nearly every report to a frame in one. */
export function searches(seed: number, reports: number, count: number): string[] {
  const random = new Random(seed, reports, 8);
  return random.times(count, (n) => {
    const { frames, flag, assertion } = bugOf(seed, 1 + random.below(reports));
    const kinds = [
      word(random.below(10)),
      `${word(random.skewed(5_000))} ${word(random.skewed(5_000))}`,
      frames[0]?.split("::").at(-1) ?? flag,
      `frame:${random.pick(frames)}`,
      `pass:${flag} is:open`,
      `"${assertion?.split('"')[1] ?? "submit a bug report"}"`,
      `target:riscv -is:fixed ${word(random.skewed(1_000))}`,
      "is:closed has:reproducer kind:assertion",
    ];
    return kinds[n % kinds.length] ?? "";
  });
}
