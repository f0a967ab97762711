import { gzipSync } from "node:zlib";
import { serve } from "../../remote/testing/server";
import { mbox, type TestMail } from "./mail";

const gzipped = (mails: TestMail[]) => ({
  headers: { "content-type": "application/gzip" },
  body: gzipSync(mbox(mails)),
});
const inThread = (root: string | null) => (mail: TestMail) =>
  root === null || (mail.inReplyTo ?? mail.id) === root;

/** A HyperKitty list on loopback. A thread goes by its first message's id. */
export async function startHyperkitty(mails: TestMail[]) {
  const folder = "/archives/list/dev@example.org/";
  const site = await serve(({ url: { pathname, searchParams } }) => {
    if (pathname === folder) {
      const links = mails.map(
        ({ date }) => `<a href="${folder}${date.slice(0, 4)}/${Number(date.slice(5, 7))}/">Month</a>`,
      );
      return { body: `<html><body>${links.join("")}</body></html>` };
    }
    if (!pathname.startsWith(`${folder}export/`) || !pathname.endsWith(".mbox.gz")) return { status: 404 };
    const [start, end] = [searchParams.get("start") ?? "0000-00-00", searchParams.get("end") ?? "9999-99-99"];
    if (![start, end].every((day) => /^\d{4}-\d\d-\d\d$/.test(day)))
      return { status: 400, body: "Invalid dates" };
    return gzipped(
      mails.filter(({ date }) => date >= start && date < end).filter(inThread(searchParams.get("thread"))),
    );
  });
  return { site, mails, url: site.origin + folder };
}

/** A public-inbox list on loopback. */
export async function startPublicInbox(mails: TestMail[]) {
  const site = await serve(({ method, url: { pathname, searchParams } }) => {
    const [, messageId, rest] = /^\/dev\/(?:([^/]+)@example\.org\/)?(.*)$/.exec(pathname) ?? [];
    if (pathname === "/dev") return { status: 301, headers: { location: "/dev/" } };
    if (rest === "new.atom")
      return { body: `<feed>${mails.map(({ id }) => `<entry>${id}</entry>`).join("")}</feed>` };
    if (rest === "all.mbox.gz") return gzipped(mails);
    if (rest === "t.mbox.gz" && messageId) return gzipped(mails.filter(inThread(messageId)));
    if (rest === undefined) return { status: 404 };
    if (method !== "POST" || searchParams.get("x") !== "m") {
      const up = "../".repeat(pathname.split("/").length - 3);
      return {
        body: `<html><head><link\nrel=alternate\nhref="${up}new.atom"\ntype="application/atom+xml"/></head></html>`,
      };
    }
    const [, start = "", end = "99999999"] =
      /^d:(\d{8})\.\.(\d{8})?$/.exec(searchParams.get("q") ?? "") ?? [];
    const found = mails.filter(
      ({ date }) => start && date.replaceAll("-", "") >= start && date.replaceAll("-", "") < end,
    );
    return found.length > 0 ? gzipped(found) : { status: 404, body: "No results found\n" };
  });
  return { site, mails, url: `${site.origin}/dev/` };
}
