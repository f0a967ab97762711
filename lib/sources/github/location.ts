import { settings } from "@/lib/settings";

type GithubLocation = { repo: string; number: number | null };

// llvm/llvm-project, llvm/llvm-project#12345
const SHORTHAND = /^(\w[\w-]*\/(?!\.+(?:#|$))[\w.-]+)(?:#(\d{1,10}))?$/;
// /llvm/llvm-project, /llvm/llvm-project/issues, /llvm/llvm-project/pull/66/files
const WEB_PATH =
  /^\/(?!pipermail\/)([\w-]+\/[\w.-]+)(?:\/issues\/?|\/(?:issues|pull)\/(\d{1,10})(?:\/.*)?|\/)?$/;

/** The site behind the API: github.com for api.github.com, the server itself for GitHub Enterprise. */
export function githubSite(): string {
  return new URL(settings().GITHUB_API_URL).origin.replace("://api.", "://");
}

/** There, a "public" repository may be open only to those who can sign in. */
export function isGithubEnterprise(): boolean {
  return /(?:\/api\/v3|\.ghe\.com)\/?$/.test(settings().GITHUB_API_URL);
}

/** The repository or issue that a shorthand or a web address names. A clone URL names neither. */
export function parseGithubLocation(text: string): GithubLocation | null {
  const url = URL.parse(text);
  const hosts = ["github.com", "www.github.com", new URL(githubSite()).host];
  const match = url ? hosts.includes(url.host) && WEB_PATH.exec(url.pathname) : SHORTHAND.exec(text);
  const [, repo, number] = match || [];
  return repo && !repo.endsWith(".git") ? { repo, number: number ? Number(number) : null } : null;
}
