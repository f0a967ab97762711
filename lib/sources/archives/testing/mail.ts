export type TestMail = { id: string; date: string; subject?: string; body?: string; inReplyTo?: string };

/** Messages as an mbox. Each subject is its id unless one is given. */
export function mbox(mails: TestMail[]) {
  return mails
    .map(({ id, date, subject = id, body = "It crashes.", inReplyTo }) =>
      [
        "From reporter at example.org  Mon Jan  1 00:00:00 2024",
        "From: reporter at example.org (Reporter)",
        `Date: ${new Date(date).toUTCString()}`,
        `Subject: ${subject}`,
        ...(inReplyTo ? [`In-Reply-To: <${inReplyTo}@example.org>`] : []),
        `Message-ID: <${id}@example.org>`,
        `\n${body}\n\n`,
      ].join("\n"),
    )
    .join("");
}

/** What pipermail leaves of a mail that was only HTML. */
export const stub = (url: string) => `An HTML attachment was scrubbed...\nURL: <${url}>`;

/** The scrubbed attachment that holds an llvm-bugs report. */
export function bugsAttachment(number: number, text = "It crashes.") {
  const row = (name: string, value: string) => `<tr>\n<th>${name}</th>\n<td>\n${value}\n</td>\n</tr>\n`;
  const link = `<a href=https://github.com/llvm/llvm-project/issues/${number}>${number}</a>`;
  const rows =
    row("Issue", link) +
    row("Summary", `Report ${number}`) +
    row("Labels", "crash") +
    row("Assignees", "") +
    row("Reporter", "reporter");
  const html = `<table border="1">\n${rows}</table>\n\n<pre>\n${text}\n</pre>\n`;
  return `<tt>\n${html.replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll(" ", "&nbsp;").replaceAll("\n", "<br>\n")}</tt>\n`;
}
