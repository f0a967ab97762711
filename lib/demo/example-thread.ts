import type { Thread } from "@/lib/model/thread";

/** No such repository exists. The compilers' output is real, and everything that people say or do is invented. */
const REPOSITORY = "crashdex/examples";

export const exampleKey = (number: number): string => `${REPOSITORY}#${number}`;

/** The home page offers this run's output as a log to try. */
export const RUN_TO_PASTE = { slug: exampleKey(6), version: "19.1.7" };

export const onDay = (day: string): string => `${day}T12:00:00.000Z`;

type Said = [author: string, day: string, ...paragraphs: string[]];
type Story = Partial<Omit<Thread, "posts">> & { title: string; posts: [Said, ...Said[]] };

export function exampleThread(number: number, { posts: said, ...fields }: Story): Thread {
  const posts = said.map(([author, day, ...paragraphs]) => ({
    author,
    createdAt: onDay(day),
    url: null,
    body: paragraphs.join("\n\n"),
  }));
  const lastSaid = posts.at(-1)?.createdAt ?? null;
  return {
    key: exampleKey(number),
    aliases: [],
    origin: "json",
    url: null,
    state: "open",
    stateReason: null,
    labels: ["crash"],
    milestone: null,
    createdAt: onDay(said[0][1]),
    updatedAt: lastSaid,
    closedAt: fields.state === "closed" ? lastSaid : null,
    events: [],
    isExample: true,
    posts,
    ...fields,
  };
}
