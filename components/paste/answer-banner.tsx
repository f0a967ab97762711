import type { ReactNode } from "react";
import { RefLink } from "@/components/links/ref-link";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { TONE_CLASSES, type Tone } from "@/components/ui/tone";
import type { Answer } from "@/lib/contract/links";
import type { LookupJson, MatchJson } from "@/lib/contract/match";
import { reportPath } from "@/lib/contract/paths";
import { isHash } from "@/lib/fixes/browser";
import { projectOf } from "@/lib/model/keys";

const OUTCOME_TONES: Record<Answer["outcome"], Tone> = {
  "lacks-fix": "good",
  "has-fix": "warn",
  "cannot-tell": "accent",
  "no-fix": "accent",
};

function Banner({
  tone,
  sentence,
  children,
}: {
  tone: Tone;
  sentence: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={`rounded-lg border px-4 py-3 wrap-anywhere ${TONE_CLASSES[tone]}`}>
      <p className={`text-lg leading-snug font-semibold ${tone === "neutral" ? "text-ink" : ""}`}>
        {sentence}
      </p>
      <div className="mt-1 space-y-2 text-ink">{children}</div>
    </div>
  );
}

type Props = { answer: Answer; matches: MatchJson[]; build: string; onBuild: (build: string) => void };

export function AnswerBanner({ answer, matches, build, onBuild }: Props): ReactNode {
  const { outcome, sentence, report, fix, workaround, asksForBuild } = answer;
  return (
    <Banner tone={OUTCOME_TONES[outcome]} sentence={sentence}>
      <p>
        <Link href={reportPath(report)} className="link">
          {matches.find((match) => match.report === report)?.title ?? report}
        </Link>
        {!sentence.includes(report) && <span className="ml-2 text-muted">{report}</span>}
      </p>
      {fix && (
        <p>
          Fix: <RefLink target={fix} isImported={isHash(fix)} repo={projectOf(report)} />
        </p>
      )}
      {workaround && (
        <p className="whitespace-pre-wrap">
          <span className="font-semibold">Workaround:</span> {workaround}
        </p>
      )}
      {asksForBuild && (
        <form
          action={(form) => onBuild(form.get("build") as string)}
          className="flex flex-wrap items-center gap-2"
        >
          <label className="flex flex-wrap items-center gap-2">
            Which version or LLVM commit do you have?
            <Input
              name="build"
              required
              maxLength={200}
              defaultValue={build}
              spellCheck={false}
              className="w-44"
            />
          </label>
          <Button type="submit">Check</Button>
        </form>
      )}
    </Banner>
  );
}

type NoMatchProps = { coverage: LookupJson["coverage"]; hasRelated: boolean };

export function NoMatchBanner({ coverage, hasRelated }: NoMatchProps): ReactNode {
  return (
    <Banner tone="neutral" sentence={hasRelated ? "No match, only related reports" : "No match"}>
      <p>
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
