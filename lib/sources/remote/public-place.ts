import dns from "node:dns/promises";
import { BlockList } from "node:net";
import { CrashdexError } from "@/lib/model/errors";
import { settings } from "@/lib/settings";
import type { SourceItem } from "../items";
import { download, PAGE_BYTES } from "./download";
import { under } from "./fetch-within";
import type { RemoteOptions } from "./options";

const PRIVATE_NETWORKS = new BlockList();
for (const subnet of [
  // A port on this machine may be a private service's, or a tunnel to one.
  "127.0.0.0/8",
  "0.0.0.0/8",
  "::/127",
  "10.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "100.64.0.0/10",
  "169.254.0.0/16",
  "198.18.0.0/15",
  "fc00::/7",
  "fe80::/10",
]) {
  const [address = "", bits] = subnet.split("/");
  PRIVATE_NETWORKS.addSubnet(address, Number(bits), address.includes(":") ? "ipv6" : "ipv4");
}

/** A site inside a company often asks for no password, and is private all the same. */
export async function networkOf({ hostname }: URL): Promise<"open" | "private" | "unknown"> {
  const found = await dns.lookup(hostname.replace(/^\[|\]$/g, ""), { all: true }).catch(() => []);
  if (found.length === 0) return "unknown";
  return found.some(({ address, family }) => PRIVATE_NETWORKS.check(address, family === 6 ? "ipv6" : "ipv4"))
    ? "private"
    : "open";
}

export const isOnOpenNetwork = async (url: URL): Promise<boolean> => (await networkOf(url)) === "open";

/** Call before taking in a source that is not known to be public. */
export function refuseIfServerIsPublic(): void {
  if (!settings().CRASHDEX_PUBLIC) return;
  throw new CrashdexError(
    "forbidden",
    "This data is served to anyone, and this source may be private. Add an https address that anyone can read, or first restart the server without CRASHDEX_PUBLIC.",
  );
}

const MARKS = { open: { isPublic: true }, private: { mayBePrivate: true }, unknown: {} };

/** Marks a list's mail by who can read it. Archives are always read without credentials, so only the network can hide one. */
export async function* markedByNetwork(
  base: URL,
  items: AsyncIterable<SourceItem>,
): AsyncIterable<SourceItem> {
  const network = await networkOf(base);
  if (network !== "open") refuseIfServerIsPublic();
  for await (const item of items)
    yield item.type === "thread" ? { ...item, thread: { ...item.thread, ...MARKS[network] } } : item;
}

// How git's smart and plain protocols start a list of refs. A sign-in page may also come with status 200.
const REF_LISTING = /^(?:[\da-f]{4}# service=git-upload-pack|[\da-f]{40,64}\t)/;

/** A large repository lists megabytes of refs, and the start is proof enough. */
async function startsRefListing({ body }: Response): Promise<boolean> {
  const reader = body?.getReader();
  const start = (await reader?.read())?.value;
  await reader?.cancel();
  return REF_LISTING.test(new TextDecoder().decode(start));
}

/** Whether anyone can clone from here. Git itself cannot say, since it sends stored credentials unasked. */
export async function isPublicClone(location: string, options: RemoteOptions = {}): Promise<boolean> {
  const url = /^https?:/.test(location) ? new URL(`${location}/info/refs?service=git-upload-pack`) : null;
  if (!url || !(await isOnOpenNetwork(url))) return false;
  const bounds = { ...options, scope: under(new URL("/", url)), maxBytes: PAGE_BYTES };
  const reply = await download(url, startsRefListing, bounds).catch(() => null);
  return reply?.status === "ok" && reply.content;
}
