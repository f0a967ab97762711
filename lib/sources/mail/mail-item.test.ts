import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readOne, readText } from "../testing/read-text";

function mail(body: string, headers: Record<string, string> = {}) {
  const all = {
    From: "Reporter <reporter@example.org>",
    Date: "Fri, 5 Jan 2024 10:00:00 +0100",
    Subject: "Crash",
    "Message-ID": "<own@example.org>",
    ...headers,
  };
  return `${Object.entries(all)
    .map(([name, value]) => `${name}: ${value}\n`)
    .join("")}\n${body}\n`;
}
const bodyOf = async (...parts: Parameters<typeof mail>) => (await readOne(mail(...parts))).posts[0]?.body;

describe("a mail", () => {
  it.each([
    [{}, "own", false],
    [{ "In-Reply-To": "<parent@example.org> (sent on Friday)" }, "parent", true],
    [
      { "In-Reply-To": "<parent@example.org>", References: "<root@example.org>\n\t<parent@example.org>" },
      "root",
      true,
    ],
  ])("is keyed by its thread's root (%#)", async (headers, root, isReply) => {
    expect(await readOne(mail("Hello", headers))).toMatchObject({
      key: `mail:${root}@example.org`,
      aliases: ["mail:own@example.org"],
      part: { id: "own@example.org", isReply },
      posts: [{ author: "Reporter", createdAt: "2024-01-05T09:00:00.000Z" }],
    });
  });

  it.each([
    ["reporter at example.org (=?utf-8?q?R=C3=A9porter?=)", "Réporter"],
    ["reporter at example.org (reporter at example.org)", "reporter"],
    ["reporter@example.org", "reporter"],
  ])("shows %s without an address", async (From, author) => {
    expect((await readOne(mail("Hello", { From }))).posts[0]?.author).toBe(author);
  });

  it("is decoded and unflowed", async () => {
    const headers = {
      "Content-Type": "text/plain; format=flowed",
      "Content-Transfer-Encoding": "quoted-printable",
    };
    expect(await bodyOf("#1 0x1 llvm::Val=\nue::dump(int,=20\nint)", headers)).toBe(
      "#1 0x1 llvm::Value::dump(int, int)",
    );
  });

  it("keeps the lines and quotes of HTML", async () => {
    const html =
      "<style>p{}</style><p>It\nfails:</p><pre>f&lt;T&gt;();\n  g();</pre><blockquote>Old<br>news</blockquote>";
    expect(await bodyOf(html, { "Content-Type": "text/html" })).toBe(
      "It fails:\nf<T>();\n  g();\n> Old\n> news",
    );
  });

  it("loses the list's footer, but not a quoted one, wherever that stands", async () => {
    const footer = `${"_".repeat(47)}\ndev mailing list\ndev at example.org`;
    for (let length = 880; length < 960; length += 7) {
      const body = `${footer.replace(/^/gm, "> ")}\n${"x".repeat(length)}`;
      expect(await bodyOf(body)).toBe(body);
      expect(await bodyOf(`${body}\n${footer}`)).toBe(body);
    }
  });

  it.each([
    ["call memcpy at plt", "call memcpy@plt"],
    ["abort(a)GLIBC_2.2.5", "abort@GLIBC_2.2.5"],
    ["run (this=this at entry=0x1) at a.cpp:3", "run (this=this@entry=0x1) at a.cpp:3"],
    ["/opt/llvm at 17/bin/clang", "/opt/llvm@17/bin/clang"],
    ["?run at Pass at llvm@@QEAAXXZ", "?run@Pass@llvm@@QEAAXXZ"],
    ["x\n at g = global i8 0", "x\n@g = global i8 0"],
    [
      "It fails at 17 and at entry, says reporter at example.org",
      "It fails at 17 and at entry, says reporter at example.org",
    ],
  ])("has its at signs back in %j", async (damaged, restored) => {
    expect(await bodyOf(damaged)).toBe(restored);
  });

  it("keeps the attachments that are text, packed or not", async () => {
    const part = (name: string, type: string, content: string | Uint8Array) =>
      `--b\nContent-Type: ${type}\nContent-Disposition: attachment; filename=${name}\nContent-Transfer-Encoding: base64\n\n${Buffer.from(content).toString("base64")}\n`;
    const parts = [
      part("a.ll", "application/octet-stream", "ret void"),
      part("b.log.gz", "application/gzip", gzipSync("log")),
      part("c.zip", "application/zip", zipSync({ "c.c": Buffer.from("int c;") })),
      part("d.o", "application/octet-stream", "\x7fELF\0"),
      part("e.gz", "application/gzip", gzipSync(Buffer.alloc(6 << 20, "x"))),
      part("signature.asc", "application/pgp-signature", "signed"),
    ];
    const thread = await readOne(
      mail(`--b\n\nSee these.\n${parts.join("")}--b--`, { "Content-Type": "multipart/mixed; boundary=b" }),
    );
    expect(thread.posts[0]?.attachments).toEqual([
      { name: "a.ll", text: "ret void" },
      { name: "b.log", text: "log" },
      { name: "c.c", text: "int c;" },
    ]);
  });
});

describe("an llvm-bugs mail", () => {
  const BODY = "It fails:\n```\ntemplate <class T> void f(vector<T> &not_used);\n```";
  const REPORT = {
    key: "llvm/llvm-project#123",
    title: "Crash in f<T> | g",
    labels: ["clang", "new issue"],
    part: { id: "llvm/llvm-project#123", isReply: false },
    posts: [{ author: "reporter", body: BODY }],
  };
  const row = (name: string, value: string) =>
    `<tr>\n  <th>${name}</th>\n  <td>\n    ${value}\n  </td>\n</tr>\n`;
  const html = (body: string) =>
    `<table border="1">${row("Issue", "<a href=https://github.com/llvm/llvm-project/issues/123>123</a>")}${row("Summary", "Crash in f&lt;T&gt; | g")}` +
    `${row("Labels", "clang,\n    new issue")}${row("Assignees", "")}${row("Reporter", "reporter")}</table>\n<pre>\n    ${body}\n</pre>\n<img alt="" src="http://example.org/o">`;
  const scrubbed = `<tt>\n${html(BODY).replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll(" ", "&nbsp;").replaceAll("\n", "<br>\n")}</tt>`;
  const stub = mail("An HTML attachment was scrubbed...\nURL: <http://lists.example.org/attachment.html>", {
    Subject: "[llvm-bugs] [Bug 123] Crash",
  });

  it.each([
    "| Issue |\n123\n|\n| Summary |\nCrash in f<T> | g\n|\n| Labels |\nclang,\nnew issue\n|\n| Assignees |\n|\n| Reporter |\nreporter\n|\n",
    "| Issue | 123 |\n| --- | --- |\n| Summary | Crash in f<T> | g |\n| Labels | clang, new issue |\n| Assignees | |\n| Reporter | reporter |\n\n",
    "[llvm-bugs] Crash\n\nIssue \t123\nSummary \tCrash in f<T> | g\nLabels \tclang, new issue\nAssignees \t\nReporter \treporter\n\n    ",
  ])("is read from a web archive's text (%#)", async (table) => {
    expect(
      await readOne(`${table}${BODY}\n![]()\n${"_".repeat(47)}\nllvm-bugs mailing list\n`),
    ).toMatchObject(REPORT);
  });

  it("is read from its HTML, and replies can find it", async () => {
    const sent = mail(html(BODY.replace("<class T>", "&lt;class T&gt;")), { "Content-Type": "text/html" });
    expect(await readOne(sent)).toMatchObject({ ...REPORT, aliases: ["mail:own@example.org"] });
  });

  it("is read from pipermail's scrubbed attachment", async () => {
    const title = expect.stringContaining("Crash in f<T>") as string;
    const expandAttachment = () => Promise.resolve(Buffer.from(scrubbed));
    expect(await readOne(stub, { expandAttachment })).toMatchObject({ ...REPORT, title });
    expect(await readOne(scrubbed)).toMatchObject({ ...REPORT, title });
  });

  it("is not stored as a stub", async () => {
    expect((await readText(stub)).failures).toEqual([
      expect.stringContaining("Import the archive by its URL"),
    ]);
    const expandAttachment = () => Promise.reject(new Error("The server is down."));
    expect((await readText(stub, { expandAttachment })).failures).toEqual(["input: The server is down."]);
  });
});

describe("a Bugzilla mail", () => {
  const bugMail = (subject: string, text: string, host = "bugs.example.org") =>
    mail(
      `https://${host}/show_bug.cgi?id=7\n\n${text}\n\n-- \nYou are receiving this mail because:\nYou watch it.`,
      {
        Subject: `[dev] [Bug 7] ${subject}`,
      },
    );
  const changes = (...rows: string[]) =>
    `Triager <triager@example.org> changed:\n\n           What    |Removed                     |Added\n${"-".repeat(76)}\n${rows.join("\n")}\n`;

  it("opens a report, with or without New in the subject", async () => {
    const fields =
      "           Summary: Crash in a\n                    long title\n           Product: tools\n            Status: NEW\n          Keywords: crash, regression\n          Reporter: reporter@example.org";
    for (const subject of ["New: Crash", "Crash"]) {
      expect(await readOne(bugMail(subject, `${fields}\n\nIt fails.`))).toMatchObject({
        key: "bugzilla:bugs.example.org/7",
        title: "Crash",
        state: "open",
        labels: ["crash", "regression"],
        part: { isReply: false },
        posts: [{ author: "reporter", body: "It fails." }],
      });
    }
  });

  it("gives the status and the duplicate marks that are not quoted", async () => {
    const table = changes(
      "         Resolution|---                         |DUPLICATE",
      "             Status|NEW                         |RESOLVED",
    );
    const comment =
      "> *** This bug has been marked as a duplicate of bug 1 ***\n\n*** This bug has been marked as a duplicate of bug 2 ***";
    expect(
      await readOne(
        bugMail(
          "Crash",
          `${table}\n--- Comment #3 from Triager <triager@example.org> ---\n${comment}`,
          "llvm.org/bugs",
        ),
      ),
    ).toMatchObject({
      key: "bugzilla:bugs.llvm.org/7",
      state: "closed",
      stateReason: "duplicate",
      part: { isReply: true },
      posts: [{ author: "Triager", body: comment }],
      events: [{ type: "marked-duplicate", target: "bugzilla:bugs.llvm.org/2" }, { type: "closed" }],
    });
  });

  it("puts a change without a comment into words", async () => {
    const table = changes(
      "             Status|RESOLVED                    |REOPENED",
      "                 CC|                            |someone@example.org",
    );
    expect(await readOne(bugMail("Crash", table))).toMatchObject({
      state: "open",
      posts: [{ body: "Changed Status to REOPENED, CC." }],
      events: [{ type: "reopened", actor: "Triager" }],
    });
  });
});

describe("a pipermail page", () => {
  const page = (number: number, text: string) => `<HTML><HEAD>
    <LINK REL="made" HREF="mailto:dev%40example.org?Subject=Re%3A%20Crash&In-Reply-To=%3Ca+${number}%40example.org%3E">
    <META http-equiv="Content-Type" content="text/html; charset=iso-8859-1"></HEAD>
    <H1>Crash in f&lt;T&gt;</H1> <B>Réporter</B> <I>Fri Jul  5 10:00:00 CEST 2024</I>
    <LI>Previous message: <A HREF="00000${number - 1}.html">Crash in f&lt;T&gt;
    </A> <a href="date.html#${number}">[ date ]</a>
    <!--beginarticle-->\n<PRE>${text}\n</PRE>\n<!--endarticle-->`;

  it("is a message, and joins the page before it only when it answers that", async () => {
    const first = await readOne(Buffer.from(page(1, 'f&lt;T&gt; at <A HREF="x">link</A>'), "latin1"));
    expect(first).toMatchObject({
      key: "mail:a+1@example.org",
      title: "Crash in f<T>",
      posts: [{ author: "Réporter", createdAt: "2024-07-05T08:00:00.000Z", body: "f<T> at link" }],
    });
    const reply = await readOne(page(2, "&gt;<i> f\n</I>Me too."));
    expect(first.aliases).toContain(reply.key);
    expect(reply.posts[0]?.body).toBe("> f\nMe too.");
  });
});
