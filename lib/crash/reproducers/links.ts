import type { Reproducer } from "../types";

type Link = NonNullable<Reproducer["link"]>;

const URLS = /https?:\/\/[^\s<>"`\]|]+/g;

const KINDS: [Link["kind"], RegExp][] = [
  // https://godbolt.org/z/Ab3_x, https://llvm.godbolt.org/clientstate/eyJ…, https://godbolt.org/#g:!((…
  [
    "compiler-explorer",
    /^https?:\/\/(?:[\w-]+\.)?(?:godbolt\.org|compiler-explorer\.com|alive2\.llvm\.org\/ce)\/(?:[zg]\/[\w-]+|clientstate\/[\w%+/=-]+|#\S{20,})/,
  ],
  // https://gist.github.com/someone/0123abcd
  ["gist", /^https?:\/\/gist\.github(?:usercontent)?\.com\/(?:[\w-]+\/)?[\da-f]{5,}(?:\/raw\/[\w./%-]*\w)?/],
  // https://github.com/user-attachments/files/123/a.zip, https://github.com/o/r/files/123/a.txt
  ["attachment", /^https?:\/\/github\.com\/(?:user-attachments|[\w.-]+\/[\w.-]+)\/files\/\d+\/[\w.%+-]*\w/],
  // Bugzilla's attachments, as they were moved to GitHub
  ["attachment", /^https?:\/\/user-images\.githubusercontent\.com\/\d+\/[\w-]+\.(?:gz|zip|txt)\b/],
];

/** Links to Compiler Explorer, gists and attached files, each once, in the order of the text. */
export function findReproducerLinks(text: string): Link[] {
  const links = new Map<string, Link>();
  for (const [address] of text.matchAll(URLS)) {
    for (const [kind, pattern] of KINDS) {
      const url = pattern.exec(address)?.[0];
      if (url) links.set(url, { kind, url });
    }
  }
  return [...links.values()];
}
