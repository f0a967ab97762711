const ISSUE_KEY = /^([\w.-]+\/[\w.-]+)#(\d+)$/;
// https://github.com/llvm/llvm-project/issues/123#issuecomment-4
const ISSUE_URL = /^https?:\/\/[^/]+\/([\w.-]+\/[\w.-]+)\/(?:issues|pull)\/(\d+)(?:[/?#].*)?$/;
const NUMBERED_KEY = /^(.*[#/])(\d+)$/;

export function issueKey(repo: string, number: number | string): string {
  return `${repo}#${Number(number)}`;
}

export function parseIssueKey(key: string): { repo: string; number: number } | null {
  const [, repo, number] = ISSUE_KEY.exec(key) ?? [];
  return repo ? { repo, number: Number(number) } : null;
}

/** The key in an issue's or a pull request's web address. */
export function keyFromUrl(url: string): string | null {
  const [, repo, number] = ISSUE_URL.exec(url) ?? [];
  return repo && number ? issueKey(repo, number) : null;
}

/** The form in which keys are compared and joined on. Only message ids have a case that matters. */
export function slugOf(key: string): string {
  return key.startsWith("mail:") ? key : key.toLowerCase();
}

/** The repository or tracker that a key belongs to, in lower case. */
export function projectOf(key: string): string | null {
  const project = parseIssueKey(key)?.repo ?? /^bugzilla:([^/]+)/.exec(key)?.[1];
  return project?.toLowerCase() ?? null;
}

/** A string that sorts as keys do: by project, then by number, so that #9 comes before #10. */
export function sortKeyOf(key: string): string {
  return slugOf(key).replace(NUMBERED_KEY, (_, project: string, n: string) => project + n.padStart(12, "0"));
}

export function compareKeys(a: string, b: string): number {
  const [left, right] = [sortKeyOf(a), sortKeyOf(b)];
  return left < right ? -1 : left > right ? 1 : 0;
}
