import { z } from "zod";

/** A connection's nodes, without those that GitHub withheld. */
export function nodesOf<T>(node: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(node.nullable()).transform((nodes) => nodes.filter((item) => item !== null));
}

/** The cursor of the next page, or null after the last. */
export const nextCursor = z
  .object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() })
  .transform((page) => (page.hasNextPage ? page.endCursor : null));

/** A login as REST spells it. A deleted user has none. */
const login = z
  .object({ __typename: z.string(), login: z.string() })
  .nullable()
  .transform((actor) => actor && actor.login + (actor.__typename === "Bot" ? "[bot]" : ""));

const place = z.object({ nameWithOwner: z.string(), isPrivate: z.boolean() });
const issueLink = z.object({
  __typename: z.literal("Issue"),
  number: z.number(),
  title: z.string(),
  repository: place,
});
const pullLink = issueLink.extend({
  __typename: z.literal("PullRequest"),
  state: z.enum(["OPEN", "CLOSED", "MERGED"]),
  baseRefName: z.string(),
  mergeCommit: z.object({ oid: z.string() }).nullable(),
});
const link = z.discriminatedUnion("__typename", [issueLink, pullLink]);
const commit = z.object({ __typename: z.literal("Commit"), oid: z.string(), repository: place });
const event = z.object({ createdAt: z.string(), actor: login });
const post = z.object({ createdAt: z.string(), author: login, url: z.string(), body: z.string().nullable() });

const timelineNode = z.discriminatedUnion("__typename", [
  post.extend({ __typename: z.literal("IssueComment") }),
  // A project board can close an issue too.
  event.extend({
    __typename: z.literal("ClosedEvent"),
    closer: z.union([pullLink, commit]).nullable().catch(null),
  }),
  event.extend({ __typename: z.literal("ReopenedEvent") }),
  event.extend({
    __typename: z.literal(["MarkedAsDuplicateEvent", "UnmarkedAsDuplicateEvent"]),
    canonical: link.nullable(),
    duplicate: link.nullable(),
  }),
  event.extend({ __typename: z.literal("CrossReferencedEvent"), willCloseTarget: z.boolean(), source: link }),
  event.extend({
    __typename: z.literal("ReferencedEvent"),
    commit: z.object({ oid: z.string(), message: z.string() }).nullable(),
    commitRepository: place,
  }),
]);

export const timelineSchema = z.object({ pageInfo: nextCursor, nodes: nodesOf(timelineNode) });

export const issueNodeSchema = issueLink.extend(post.shape).extend({
  id: z.string(),
  updatedAt: z.string(),
  closedAt: z.string().nullable(),
  issueState: z.string(),
  stateReason: z.string().nullable(),
  milestone: z.object({ title: z.string() }).nullable(),
  labels: z.object({ nodes: nodesOf(z.object({ name: z.string() })) }).nullable(),
  duplicateOf: issueLink.nullable(),
  closedByPullRequestsReferences: z.object({ nodes: nodesOf(pullLink) }).nullable(),
  timelineItems: timelineSchema,
});

export type IssueAddress = z.infer<typeof place>;
export type LinkNode = z.infer<typeof link>;
export type PullNode = z.infer<typeof pullLink>;
export type TimelineNode = z.infer<typeof timelineNode>;
export type IssueNode = z.infer<typeof issueNodeSchema>;
