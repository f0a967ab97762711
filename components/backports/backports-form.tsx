import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { DateText } from "@/components/ui/date-text";
import { Field, Input } from "@/components/ui/field";
import { Panel } from "@/components/ui/panel";
import { lineBranches, type Project } from "@/lib/releases";
import { backportsPath, type BackportsView } from "./backports-path";
import { Choices } from "./choices";

type Props = { repos: string[]; project: Project; view: BackportsView; checked: string | null };

const LINES_OFFERED = 6;
const BRANCHES_COMPLETED = 300;

export function BackportsForm({ repos, project, view, checked }: Props): ReactNode {
  const { repo, target, q } = view;
  const { history } = project;
  const lines = lineBranches(project).reverse();
  const branches = history?.refs.flatMap(({ isTag, name }) => (isTag ? [] : name)) ?? [];
  return (
    <Panel
      title={<span className="wrap-anywhere">{repo}</span>}
      note={
        history ? (
          <>
            history as of <DateText date={history.facts.readAt} withTime />
          </>
        ) : (
          "by branch dates, with no clone"
        )
      }
    >
      <div className="space-y-3">
        {repos.length > 1 && (
          <Choices
            label="Repositories"
            choices={repos.map((name) => ({
              name,
              href: backportsPath({ repo: name }),
              isCurrent: name === repo,
            }))}
          />
        )}
        <Choices
          label="Release lines"
          choices={lines.slice(0, LINES_OFFERED).map((name) => ({
            name,
            href: backportsPath({ repo, target: name, q }),
            isCurrent: name === checked,
          }))}
        />
        <form action="/backports" className="flex flex-wrap items-end gap-2">
          <input type="hidden" name="repo" value={repo} />
          <Field label="Release line, branch, tag or commit" className="w-80 max-w-full">
            <Input
              key={target}
              name="target"
              defaultValue={target}
              list="branches"
              required
              spellCheck={false}
            />
          </Field>
          <datalist id="branches">
            {[...new Set([...lines, ...branches])].slice(0, BRANCHES_COMPLETED).map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          <Field label="Only reports that match" className="w-80 max-w-full">
            <Input
              key={q}
              name="q"
              defaultValue={q}
              placeholder="tool:clang -label:crash-on-invalid"
              spellCheck={false}
            />
          </Field>
          <Button type="submit">List missing fixes</Button>
        </form>
      </div>
    </Panel>
  );
}
