import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { CommandLine } from "@/components/ui/command-line";
import { Panel } from "@/components/ui/panel";
import { filterPath } from "@/lib/contract/paths";
import { type Crash, leavesOf, type Pass, type Pipeline } from "@/lib/crash";
import { count } from "@/lib/model/count";
import { commandUpToCrash, missingNote, type NamedFile, nameFiles } from "@/lib/reproduce";
import type { Analysis } from "@/lib/signature";

const LONGEST_UNFOLDED = 18;
/** Passes that stay in view on each side of the one that crashed. */
const CONTEXT = 3;

const hasCrashed = (pass: Pass): boolean => pass.crashed || pass.children.some(hasCrashed);

function PassItem({ pass }: { pass: Pass }): ReactNode {
  const { name, options, crashed, children } = pass;
  return (
    <li>
      <div className={`rounded px-2 py-0.5 wrap-anywhere ${crashed ? "bg-bad-soft" : ""}`}>
        {children.length > 0 ? (
          <span className="text-muted">{name}</span>
        ) : (
          <a href={filterPath("pass", name)} className={crashed ? "link-quiet font-semibold" : "link-quiet"}>
            {name}
          </a>
        )}
        {options && <span className="text-muted"> {options}</span>}{" "}
        {crashed && <Badge tone="bad">crashed</Badge>}
      </div>
      {children.length > 0 && (
        <div className="ml-2.5 border-l pl-1.5">
          <PassList passes={children} />
        </div>
      )}
    </li>
  );
}

function PassList({ passes }: { passes: Pass[] }): ReactNode {
  const items = (part: Pass[]): ReactNode => part.map((pass, index) => <PassItem key={index} pass={pass} />);
  const fold = (part: Pass[], word: string): ReactNode =>
    part.length <= CONTEXT ? (
      items(part)
    ) : (
      <li>
        <details>
          <summary className="disclosure px-2 py-1 font-sans text-xs text-accent">
            {count(leavesOf(part).length, `${word} pass`, `${word} passes`)}
          </summary>
          <ol>{items(part)}</ol>
        </details>
      </li>
    );
  if (leavesOf(passes).length <= LONGEST_UNFOLDED) return <ol>{items(passes)}</ol>;
  const start = Math.max(0, passes.findIndex(hasCrashed) - CONTEXT);
  const end = Math.max(passes.findLastIndex(hasCrashed), CONTEXT) + CONTEXT + 1;
  return (
    <ol>
      {fold(passes.slice(0, start), "earlier")}
      {items(passes.slice(start, end))}
      {fold(passes.slice(end), "later")}
    </ol>
  );
}

type ViewProps = { pipeline: Pipeline; crashes: Crash[]; files: NamedFile[] };

function PipelineView({ pipeline, crashes, files }: ViewProps): ReactNode {
  const upToCrash = commandUpToCrash(pipeline, files);
  const crash = crashes.find(({ command }) => command === pipeline.command);
  const running = (crash ?? crashes[0])?.pass;
  // The crash's own command is shown with the crash.
  const command = upToCrash?.command ?? (crash ? null : pipeline.command);
  return (
    <div className="space-y-2 px-4 py-3">
      <div className="-mx-2 font-mono text-code">
        <PassList passes={pipeline.passes} />
      </div>
      {running && !pipeline.passes.some(hasCrashed) && (
        <p className="text-muted">
          The crash was in <code className="text-ink">{running}</code>. The log does not show which of these
          that belongs to, so none is marked.
        </p>
      )}
      {upToCrash && upToCrash.dropped > 0 && (
        <p className="pt-1 text-xs text-muted">
          Up to the crash, without the {count(upToCrash.dropped, "later pass", "later passes")}
        </p>
      )}
      {command && <CommandLine command={command} />}
      {upToCrash && upToCrash.missing.length > 0 && (
        <p className="text-xs text-muted wrap-anywhere">{missingNote(upToCrash.missing)}</p>
      )}
    </div>
  );
}

export function PipelinePanel({ pipelines, crashes, reproducers }: Omit<Analysis, "thread">): ReactNode {
  const files = reproducers.flatMap((reproducer) => nameFiles(reproducer.files));
  const [first, ...others] = pipelines;
  if (!first) return null;
  const size = leavesOf(first.passes).length;
  return (
    <Panel id="pipeline" title="Pipeline" note={size > 1 && `${size} passes`} flush>
      <PipelineView pipeline={first} crashes={crashes} files={files} />
      {others.length > 0 && (
        <details className="border-t">
          <summary className="disclosure px-4 py-2 text-accent -outline-offset-2 hover:bg-sunken">
            {count(others.length, "other pipeline")} in the thread
          </summary>
          <div className="divide-y">
            {others.map((pipeline, index) => (
              <PipelineView key={index} pipeline={pipeline} crashes={[]} files={files} />
            ))}
          </div>
        </details>
      )}
    </Panel>
  );
}
