import type { FixJson } from "@/lib/contract/links";
import { landedBackports, mainRelease } from "../history/backports";
import type { HeldFix } from "../types";

export function toFixJson({ change, status, via, history }: HeldFix): FixJson {
  const { ref, repo, subject, spellings } = change;
  return {
    ref,
    status,
    release: mainRelease(change, history)?.name ?? null,
    backports: landedBackports(change, history).map(({ ref, branch, release, method }) => ({
      ref,
      branch,
      release,
      method,
    })),
    repo,
    subject,
    spellings,
    via,
  };
}
