/** As much of a Markdown syntax tree as is used here. */
type Node = { type: string; value?: string; url?: string; alt?: string | null; children?: Node[] };

// <!-- a note -->, <details open>, </summary>: layout that says nothing to a reader
const LAYOUT_TAG = /^<(?:!--|\/?(?:details(?: open)?|summary)>$)/i;
const LINE_BREAK = /^<br ?\/?>$/i;
// <img width="600" src="https://example.org/a.png">
const IMAGE_SOURCE = /^<img\s[^>]*?\bsrc="(https?:\/\/[^"]+)"/i;

const DEEPEST = 40;

function imageLink(node: Node, isInLink: boolean): Node {
  const text = { type: "text", value: node.alt ? `Image: ${node.alt}` : "Image" };
  if (isInLink) return text;
  return { ...node, type: node.type === "imageReference" ? "linkReference" : "link", children: [text] };
}

function rewrite(node: Node, isInLink: boolean, depth: number): Node {
  if (depth > DEEPEST) throw new RangeError("The Markdown nests too deeply to render.");
  if (node.type === "image" || node.type === "imageReference") return imageLink(node, isInLink);
  if (node.type === "html") {
    const html = node.value ?? "";
    const url = IMAGE_SOURCE.exec(html)?.[1];
    if (url) return imageLink({ type: "image", url }, isInLink);
    return LINE_BREAK.test(html)
      ? { type: "break" }
      : { type: "text", value: LAYOUT_TAG.test(html) ? "" : html };
  }
  const isLink = isInLink || node.type === "link" || node.type === "linkReference";
  return { ...node, children: node.children?.map((child) => rewrite(child, isLink, depth + 1)) };
}

type Processor = { data(): object };

/**
 * A remark plugin. Angle brackets in a compiler's bug report are templates and vector types, so they stay
 * text. Images become links, so that the browser fetches nothing.
 */
export function keepAsText(this: Processor): (tree: Node) => Node {
  // An HTML block would swallow the code fence that follows <details>.
  const data = this.data() as { micromarkExtensions?: object[] };
  (data.micromarkExtensions ??= []).push({ disable: { null: ["htmlFlow"] } });
  return (tree) => rewrite(tree, false, 0);
}
