import { projectOf, slugOf } from "@/lib/model/keys";
import type { CommitPool } from "./commit-pool";
import { isKey, refsMovedToken, repoOfSpelling, rewrittenToken, sameRef, tokenOf } from "./refs";
import type { Spellings } from "./spellings";
import { type Trace, traceChange } from "./trace-change";
import type { KnownCommit } from "./types";

/** Tells which change a ref names, and records in `tokens` what the answer depends on. */
export class Identifier {
  readonly tokens = new Set<string>();

  constructor(
    private readonly pool: CommitPool,
    private readonly spellings: Spellings,
    private readonly project: string | null,
  ) {}

  private lookUp(ref: string, repo: string | undefined): { spellings: string[]; commit: KnownCommit | null } {
    const spellings = this.spellings.of(ref);
    for (const spelling of spellings) this.tokens.add(tokenOf(spelling));
    const [commit = null] = [ref, ...spellings].flatMap(
      (one) => this.pool.find(one, repo ?? this.project) ?? [],
    );
    return { spellings, commit };
  }

  /** The ref's full hash or best spelling. Unlike `trace`, it does not follow reverts and copies. */
  name(ref: string, repo?: string): string {
    const { spellings, commit } = this.lookUp(ref, repo);
    return commit?.hash ?? spellings[0] ?? ref;
  }

  trace(ref: string, repo?: string): Trace {
    const { spellings, commit } = this.lookUp(ref, repo);
    if (commit) {
      const trace = this.traceCommit(commit);
      const { change } = trace;
      const isNew = (one: string): boolean =>
        ![change.ref, ...change.spellings].some((known) => sameRef(one, known));
      const isOnMain = this.pool.locate(commit).role === "main";
      return {
        ...trace,
        change: { ...change, spellings: [...change.spellings, ...(isOnMain ? spellings.filter(isNew) : [])] },
      };
    }
    const [first = ref, ...others] = spellings;
    const home = spellings.map((one) => (isKey(one) ? projectOf(one) : repoOfSpelling(one))).find(Boolean);
    return {
      change: {
        ref: first,
        spellings: others,
        repo: home ?? repo ?? this.project,
        subject: null,
        steps: [],
        reportedBackports: [],
        evidence: [],
      },
      origin: slugOf(first),
      isForward: true,
      tokens: [],
    };
  }

  traceCommit(commit: KnownCommit): Trace {
    const trace = traceChange(this.pool, commit);
    for (const token of [...trace.tokens, rewrittenToken(commit.repo)]) this.tokens.add(token);
    if (trace.change.steps.some(({ role }) => role !== "main") || this.pool.locate(commit).role !== "main") {
      this.tokens.add(refsMovedToken(commit.repo));
    }
    return trace;
  }
}
