import { z } from "zod";
import { attachmentsFromState, type Reproducer } from "@/lib/crash";
import type { Attachment } from "@/lib/model/thread";
import { connectGithub } from "../github/client";
import { parseReply } from "../github/replies";
import { textAttachments } from "../mail/attachments";
import { download, readBytes } from "../remote/download";
import type { Scope } from "../remote/fetch-within";
import type { RemoteOptions } from "../remote/options";

export const LINKED_BYTES = 2 * 1024 * 1024;

export type Link = NonNullable<Reproducer["link"]>;
type Fetcher = (url: URL, options: RemoteOptions) => Promise<Attachment[]>;

const onHosts =
  (hosts: RegExp): Scope =>
  (url) =>
    url.protocol === "https:" && hosts.test(url.host);
const COMPILER_EXPLORER = onHosts(/^(?:[\w-]+\.)?(?:godbolt\.org|compiler-explorer\.com)$/);
const GITHUB_FILES = onHosts(/^(?:github\.com|[\w-]+\.githubusercontent\.com)$/);

async function get(url: URL, scope: Scope, options: RemoteOptions): Promise<Uint8Array | null> {
  const reply = await download(url, readBytes, { ...options, scope, maxBytes: LINKED_BYTES });
  return reply.status === "ok" ? reply.content : null;
}

const fetchFile: Fetcher = async (url, options) => {
  const bytes = await get(url, GITHUB_FILES, options);
  return bytes ? textAttachments(url.pathname.split("/").at(-1) ?? "", "", bytes) : [];
};

const gistSchema = z.object({
  files: z.record(
    z.string(),
    z.object({ content: z.string().optional(), truncated: z.boolean().optional() }).nullable(),
  ),
});

const FETCHERS: Record<Link["kind"], Fetcher> = {
  attachment: fetchFile,

  async "compiler-explorer"(url, options) {
    // Other sites run Compiler Explorer too, and other forms of link hold their state themselves.
    const id = COMPILER_EXPLORER(url) && /^\/z\/([\w-]+)/.exec(url.pathname)?.[1];
    const state = id && (await get(new URL(`/api/shortlinkinfo/${id}`, url), COMPILER_EXPLORER, options));
    return state ? attachmentsFromState(state) : [];
  },

  async gist(url, options) {
    if (url.host.endsWith("githubusercontent.com")) return fetchFile(url, options);
    const id = url.pathname.split("/raw/")[0]?.split("/").at(-1);
    const { files } = parseReply(gistSchema, (await connectGithub(options).get(`/gists/${id}`)).data);
    return Object.entries(files).flatMap(([name, file]) =>
      file?.content && !file.truncated ? [{ name, text: file.content }] : [],
    );
  },
};

/** The text files behind a link. Only Compiler Explorer and GitHub are asked, redirects included, and over https. */
export async function fetchLink({ kind, url }: Link, options: RemoteOptions): Promise<Attachment[]> {
  const files = await FETCHERS[kind](new URL(url.replace(/^http:/, "https:")), options);
  return files.map((file) => ({ ...file, url }));
}
