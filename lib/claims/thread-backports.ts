import { compilerOfClone, UPSTREAM_COMPILER } from "@/lib/compilers";
import {
  findPossibleRefs,
  isKey,
  readMessage,
  refUrl,
  sameRef,
  shortRef,
  type ReportedBackport,
} from "@/lib/history";
import { projectOf } from "@/lib/model/keys";
import type { PullRequest, Thread } from "@/lib/model/thread";
import { type BackportTarget, branchTarget, usualTarget } from "./backport-target";
import { eventEvidence, isBackportRequest, labelEvidence } from "./event-claims";
import { postEvidence, type Prose } from "./prose";

const COMMAND = /^\/(?:cherry-pick|pull-request)\b/;
// backport 1.11
const LABEL_FOR_A_LINE = /^backport[ -](\d[\d.]*)$/;

/** A project that is no compiler may run the bot of the one that it builds on. */
const wordsOf = (thread: Thread): NonNullable<typeof UPSTREAM_COMPILER.project>["backports"] =>
  (compilerOfClone(projectOf(thread.key)) ?? UPSTREAM_COMPILER).project?.backports;

/** A request is often undated in a saved copy. The bot closes the issue as it answers one. */
const targetAt = (thread: Thread, at: string | null): BackportTarget =>
  usualTarget(projectOf(thread.key), thread.milestone, at ?? thread.closedAt);

function readCommands(thread: Thread, prose: Prose[]): ReportedBackport[] {
  const { failureNotice, notACommand } = wordsOf(thread) ?? {};
  const backports: ReportedBackport[] = [];
  for (const { post, text } of prose) {
    for (const line of text.split("\n")) {
      const command = COMMAND.exec(line)?.[0];
      if (command ? notACommand && post.body.includes(notACommand) : !failureNotice?.test(line)) continue;
      const refs = findPossibleRefs(line, projectOf(thread.key)).map(({ ref }) => ref);
      const fixes = refs.filter((ref) => !isKey(ref));
      const isForThese = (asked: ReportedBackport): boolean =>
        asked.fixes.some((ref) => fixes.some((fix) => sameRef(fix, ref)));
      // A notice answers the last request for the commit that it names, or else simply the last.
      const request = backports.findLast((asked) => fixes.length === 0 || isForThese(asked));
      const evidence = postEvidence(thread, post, line);
      if (command === "/pull-request" && request) {
        Object.assign(request, { ref: refs.find(isKey) ?? null, state: "requested", evidence });
      } else if (!command && request) {
        Object.assign(request, { state: "failed", evidence });
      } else if (refs.length > 0) {
        const target = targetAt(thread, post.createdAt);
        const ref = command === "/pull-request" ? (refs[0] ?? null) : null;
        backports.push({ ...target, fixes, ref, state: command ? "requested" : "failed", evidence });
      }
    }
  }
  return backports;
}

function readLabels(thread: Thread): ReportedBackport[] {
  const { requested = [], failed } = wordsOf(thread)?.labels ?? {};
  const labels = thread.labels ?? [];
  return (failed && labels.includes(failed) ? [failed] : labels).flatMap((label): ReportedBackport[] => {
    const line = LABEL_FOR_A_LINE.exec(label)?.[1];
    if (!line && label !== failed && !requested.includes(label)) return [];
    // A label has no date, so only a milestone tells its line.
    const target = {
      ...usualTarget(projectOf(thread.key), thread.milestone, null),
      ...(line && { branch: `release-${line}` }),
    };
    const state = label === failed ? "failed" : "requested";
    return [{ ...target, fixes: [], ref: null, state, evidence: labelEvidence(thread, label) }];
  });
}

/** Asking again replaces a request that came to nothing. */
const isAskedAgain = ({ ref, branch, fixes }: ReportedBackport, later: ReportedBackport[]): boolean =>
  ref === null &&
  later.some(
    (other) => other.branch === branch && other.fixes.some((one) => fixes.some((fix) => sameRef(fix, one))),
  );

type Copy = { repo: string; backport: ReportedBackport };

/** The commits in the timeline that say "cherry picked from". The timeline does not say which branch has them. */
function readCopies(thread: Thread): Copy[] {
  const project = projectOf(thread.key);
  return thread.events.flatMap((event): Copy[] => {
    if (event.type !== "commit-mention" || !event.message || !project) return [];
    const { picks, pullRequests, action } = readMessage(event.message, project);
    const [original] = picks;
    if (!original || action === "revert") return [];
    const text = `Commit ${shortRef(event.hash)} was cherry-picked from ${shortRef(original)}`;
    const evidence = eventEvidence(thread, event, text, refUrl(event.hash, event.repo));
    const target = { ...targetAt(thread, event.at), release: null };
    const backport: ReportedBackport = {
      ...target,
      fixes: [...picks, ...pullRequests],
      ref: event.hash,
      state: "landed",
      evidence,
    };
    return [{ repo: event.repo.toLowerCase(), backport }];
  });
}

/**
 * Backports that were asked for, failed or landed. One has landed if its pull request was merged, a label says so,
 * or its commit is in the project's own repository. `picked` are those whose commits someone chose for this bug.
 */
export function readThreadBackports(
  thread: Thread,
  prose: Prose[],
): { all: ReportedBackport[]; picked: ReportedBackport[] } {
  const project = projectOf(thread.key);
  const words = wordsOf(thread);
  const isStaging = (repo: string | null): boolean => words?.stagingRepos?.test(repo ?? "") ?? false;
  const requests = readCommands(thread, prose);
  const requestFor = (pull: PullRequest): ReportedBackport | undefined =>
    requests.findLast(({ ref }) => ref !== null && sameRef(ref, pull.key));
  const copies = readCopies(thread);

  const landed = new Map<string, ReportedBackport>();
  for (const event of thread.events) {
    const pull = "pullRequest" in event ? event.pullRequest : undefined;
    if (!pull || !(requestFor(pull) ?? isBackportRequest(pull))) continue;
    // A vendor's or a person's own release branch is not the project's.
    const repo = projectOf(pull.key);
    if (repo !== project && !requestFor(pull) && !isStaging(repo)) continue;
    const usual = targetAt(thread, event.at);
    const base =
      pull.baseBranch ?? /release[/-][\d.]+x?|(?<=^\[)(?:beta|stable)(?=\])/.exec(pull.title ?? "")?.[0];
    const named = base ? branchTarget(project, base, event.at) : usual;
    const isUsual = named.branch === usual.branch || !usual.branch;
    const where = { branch: named.branch, release: named.release ?? (isUsual ? usual.release : null) };
    const fixes = requestFor(pull)?.fixes ?? [];
    const text = `${pull.state === "merged" ? "Merged" : "Opened"} as pull request ${pull.key}`;
    const evidence = eventEvidence(thread, event, text, refUrl(pull.key, null));
    if (pull.state !== "merged") {
      if (!requestFor(pull)) requests.push({ ...where, fixes, ref: pull.key, state: "requested", evidence });
      continue;
    }
    const carried = copies.filter((copy) => repo !== project && copy.repo === repo);
    for (const { backport } of carried) {
      const how = {
        ...evidence,
        text: `${shortRef(backport.ref ?? "")} is in merged pull request ${pull.key}`,
      };
      landed.set(backport.ref ?? "", {
        ...backport,
        ...where,
        fixes: backport.fixes.filter((ref) => !isKey(ref)),
        evidence: how,
      });
    }
    const ref = pull.mergeCommit ?? pull.key;
    if (carried.length === 0) landed.set(ref, { ...where, fixes, ref, state: "landed", evidence });
  }

  const request = requests.at(-1);
  const label = words?.labels.landed;
  if (landed.size === 0 && request?.ref && label && thread.labels?.includes(label)) {
    const evidence = { ...request.evidence, origin: "event" as const, text: `Labelled ${label}` };
    landed.set(request.ref, { ...request, state: "landed", evidence });
  }
  const picked = [...requests, ...landed.values()];
  const others = copies.flatMap(({ repo, backport }): ReportedBackport[] => {
    if ([...landed.values()].some(({ branch }) => branch === backport.branch || !backport.branch)) return [];
    if (repo === project) return [backport];
    return isStaging(repo) && requests.length === 0 ? [{ ...backport, state: "requested" }] : [];
  });
  const all = [...picked.filter((one, index) => !isAskedAgain(one, picked.slice(index + 1))), ...others];
  return { all: all.length > 0 ? all : readLabels(thread), picked };
}
