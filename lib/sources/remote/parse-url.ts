import { CrashdexError } from "@/lib/model/errors";

/** A web address that an operator gave. One with credentials is refused, since sources are stored and shown. */
export function parseWebUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new CrashdexError("invalid-input", "This is not a web address.");
  if (url.username || url.password) throw credentialsRefused();
  return url;
}

export function credentialsRefused(): CrashdexError {
  return new CrashdexError(
    "invalid-input",
    "Leave the user name and password out of the address. GitHub's API takes GITHUB_TOKEN, and git takes its credential helper or an SSH key.",
  );
}
