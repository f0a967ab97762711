import { Parser } from "htmlparser2";

type Link = { url: URL; text: string };

/** Where a page's `<a>` and `<link>` elements point. */
export function linksIn(html: string, page: URL): Link[] {
  const links: Link[] = [];
  let current: Link | null = null;
  new Parser({
    onopentag(name, { href }) {
      const url = href !== undefined && (name === "a" || name === "link") ? URL.parse(href, page.href) : null;
      if (url) links.push((current = { url, text: "" }));
    },
    ontext(text) {
      if (current) current.text += text;
    },
    onclosetag() {
      current = null;
    },
  }).end(html);
  return links;
}
