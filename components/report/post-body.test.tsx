import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it } from "vitest";
import { renderBody } from "./post-body";

function html(body: string, { isMarkdown = true, deadline = Infinity } = {}) {
  return renderToStaticMarkup(renderBody(body, { isMarkdown, deadline, highlighting: new Map() }));
}

describe("a post in Markdown", () => {
  it("keeps text in angle brackets", () => {
    expect(html("cast<T>() on <vscale x 4 x i32>")).toBe(
      "<p>cast&lt;T&gt;() on &lt;vscale x 4 x i32&gt;</p>",
    );
    expect(html("<source>\n\n<script>run()</script>")).toBe(
      "<p>&lt;source&gt;</p>\n<p>&lt;script&gt;run()&lt;/script&gt;</p>",
    );
  });

  it.each([
    "![plot](https://example.org/a.png)",
    '<img width="9" src="https://example.org/a.png">',
    "![plot][a]\n\n[a]: https://example.org/a.png",
  ])("turns the image %j into a link", (body) => {
    expect(html(body)).toMatch(/^<p><a href="https:\/\/example.org\/a.png"[^>]*>Image(: plot)?<\/a><\/p>$/);
  });

  it("nests no link inside a link", () => {
    expect(html("[![plot](https://example.org/a.png)](https://example.org/)").match(/<a /g)).toHaveLength(1);
  });

  it.each(["javascript:run()", "/sign-in", "//example.org"])("does not link to %s", (url) => {
    expect(html(`[here](${url})`)).toBe("<p><span>here</span></p>");
  });

  it("shows a block inside <details> as code", () => {
    const result = html("<details><summary>Log</summary>\n```\n*a*\n```\n</details>");
    expect(result).toMatch(/<pre[^>]*>\*a\*<\/pre>/);
    expect(result).not.toMatch(/details|summary/);
  });

  it("keeps a block that is indented in its list, and one that never closes", () => {
    expect(html("- one\n  ```\n  code\n  ```")).toMatch(/<li>.*<pre[^>]*>code<\/pre>.*<\/li>/s);
    expect(html("````\n```\n# code")).toMatch(/<pre[^>]*>```\n# code<\/pre>/);
  });

  it("shows what nests too deeply as plain text", () => {
    expect(html(`${">".repeat(100)} deep`)).toContain(`${"&gt;".repeat(100)} deep</pre>`);
  });

  it("shows plain text past the deadline, unless it was rendered before", () => {
    expect(html("*late*", { deadline: 0 })).toContain("*late*</pre>");
    expect(html("*late*")).toContain("<em>late</em>");
    expect(html("*late*", { deadline: 0 })).toContain("<em>late</em>");
  });
});

it("shows mail as it was written", () => {
  expect(html("# not *Markdown*", { isMarkdown: false })).toMatch(/^<pre[^>]*># not \*Markdown\*<\/pre>$/);
});
