import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { serve } from "../../remote/testing/server";
import { bugsAttachment, mbox, stub, type TestMail } from "./mail";

/** A pipermail archive on loopback. `volumes` are in the index's order, and `files` are its other files. */
export async function startPipermail(volumes: Record<string, TestMail[]>, folder = "/pipermail/dev/") {
  const files: Record<string, string> = {};
  const statuses: number[] = [];
  const row = ([name, mails]: [string, TestMail[]]) =>
    `<tr><td><A href="${name}/thread.html">[ Thread ]</a></td><td><A href="${name}.txt.gz">[ Gzip'd Text ${mails.length} KB ]</a></td></tr>`;

  function contentOf(path: string) {
    if (path === "")
      return `<HTML><BODY><table>${Object.entries(volumes).map(row).join("\n")}</table></BODY></HTML>`;
    const mails = volumes[path.replace(/\.txt(\.gz)?$/, "")];
    if (!mails) return files[path];
    return path.endsWith(".gz") ? gzipSync(mbox(mails)) : mbox(mails);
  }

  const site = await serve(({ url, headers }) => {
    if (`${url.pathname}/` === folder) return { status: 301, headers: { location: folder } };
    const body = url.pathname.startsWith(folder) ? contentOf(url.pathname.slice(folder.length)) : undefined;
    const etag = `"${createHash("sha1")
      .update(body ?? "")
      .digest("hex")}"`;
    const status = body === undefined ? 404 : headers["if-none-match"] === etag ? 304 : 200;
    statuses.push(status);
    return { status, headers: { etag }, body: status === 200 ? body : undefined };
  });

  /** An llvm-bugs mail, with its report in an attachment that the site serves. */
  function bugMail(number: number, origin = site.origin): TestMail {
    const path = `attachments/20240301/${number}/attachment.html`;
    files[path] = bugsAttachment(number);
    const subject = `[llvm-bugs] [Bug ${number}] Report ${number}`;
    return { id: `bug${number}`, date: "2024-03-01", subject, body: stub(origin + folder + path) };
  }

  const takePaths = () => site.takePaths().map((path) => path.slice(folder.length));
  return { site, url: site.origin + folder, volumes, files, statuses, bugMail, takePaths };
}
