import { useEffect, useRef, useState, type ReactNode } from "react";
import { sendRequest } from "@/components/auth/send-request";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { AskedJson, AskedLookup } from "@/lib/contract/asked";
import type { LookupJson } from "@/lib/contract/match";
import { count } from "@/lib/model/count";
import type { Signed } from "@/lib/signature";

type Props = {
  /** The repositories whose first sync is unfinished. */
  repos: string[];
  query: { text: string; build: string };
  result: LookupJson<Signed> & { asked?: AskedJson };
  onResult: (result: LookupJson<Signed>) => void;
};

function Searches({ searches }: AskedJson): ReactNode {
  return (
    <ul className="space-y-0.5">
      {searches.map(({ words, found }) => (
        <li key={words}>
          <code className="wrap-anywhere">{words}</code>{" "}
          <span className="whitespace-nowrap text-muted">
            ({found === null ? "failed" : count(found, "issue")})
          </span>
        </li>
      ))}
    </ul>
  );
}

/** Offers GitHub's search while a source's first sync is unfinished, and then shows all that was sent. */
export function AskGithub({ repos, query, result, onResult }: Props): ReactNode {
  const [isPending, setPending] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  // A reply that comes after another log was pasted is dropped.
  const awaited = useRef<Props["query"] | null>(null);
  useEffect(() => () => void (awaited.current = null), []);
  const { asked } = result;
  const offered = repos.filter((repo) => repo !== asked?.repo || asked.problem);
  if (result.crashes.length === 0 || (!asked && offered.length === 0)) return null;

  async function ask(repo: string): Promise<void> {
    setPending(true);
    awaited.current = query;
    const body = { repo, text: query.text, build: query.build || null, detail: true };
    const outcome = await sendRequest<AskedLookup<Signed>>("POST", "/api/ask", body);
    setPending(false);
    setFailure(outcome.ok ? null : outcome.message);
    if (outcome.ok && awaited.current === query) onResult(outcome.reply);
  }

  const problem = failure ?? asked?.problem;
  const title = asked?.searches.length
    ? `GitHub was asked about ${asked.repo}, with these words only`
    : "Not every report is here yet";
  return (
    <Notice tone={problem ? "warn" : asked ? "neutral" : "accent"} title={title}>
      <div className="space-y-2">
        {asked ? (
          <Searches {...asked} />
        ) : (
          <p>
            GitHub’s search can find this crash’s reports now. It is sent the message and a few function and
            pass names, and nothing else of your log.
          </p>
        )}
        {problem && <p role="alert">{problem}</p>}
        {offered.length > 0 && (
          <div className="flex flex-wrap gap-2">
            {offered.map((repo) => (
              <Button key={repo} variant="primary" disabled={isPending} onClick={() => void ask(repo)}>
                {isPending ? "Asking…" : `Ask GitHub${offered.length > 1 ? ` about ${repo}` : ""}`}
              </Button>
            ))}
          </div>
        )}
      </div>
    </Notice>
  );
}
