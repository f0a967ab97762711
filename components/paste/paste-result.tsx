import type { ReactNode } from "react";
import { SavePaste } from "@/components/triage/save-paste";
import { Notice } from "@/components/ui/notice";
import type { LookupJson } from "@/lib/contract/match";
import { count } from "@/lib/model/count";
import type { Signed } from "@/lib/signature";
import { CrashResult } from "./crash-result";
import { NoCrash } from "./no-crash";
import { rememberedBuild } from "./remembered-build";
import type { Query } from "./use-lookup";

type Props = { query: Query; result: LookupJson<Signed>; canSave: boolean; onBuild: (build: string) => void };

export function PasteResult({ query, result, canSave, onBuild }: Props): ReactNode {
  const { crashes, crashesCut, coverage } = result;
  if (crashes.length === 0) return <NoCrash text={query.text} />;
  const remembered = query.isBuildRemembered ? rememberedBuild() : query.build;
  return (
    <div className="space-y-4">
      {query.build !== remembered && (
        <p className="text-muted">
          The log states its own version, so your remembered one was not used.{" "}
          <button type="button" className="link" onClick={() => onBuild(remembered)}>
            Answer for {remembered} instead
          </button>
        </p>
      )}
      {crashes.map((crash, index) => (
        <section key={index} aria-label={`Crash ${index + 1}`} className="space-y-4">
          {crashes.length > 1 && (
            <h2 className="pt-2 text-base font-semibold">
              Crash {index + 1} of {crashes.length}
            </h2>
          )}
          <CrashResult crash={crash} coverage={coverage} build={query.build} onBuild={onBuild} />
        </section>
      ))}
      {crashesCut > 0 && (
        <Notice
          tone="warn"
          title={`${count(crashesCut, "more crash was", "more crashes were")} not looked up`}
        >
          One paste gives at most {crashes.length}. Paste the rest apart, or save one log a file and run{" "}
          <code>crashdex match FOLDER</code>.
        </Notice>
      )}
      {canSave && <SavePaste text={query.text} />}
    </div>
  );
}
