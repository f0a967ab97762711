import { schema as published } from "@octokit/graphql-schema";
import {
  buildClientSchema,
  type DocumentNode,
  execute,
  type IntrospectionQuery,
  parse,
  validate,
} from "graphql";
import {
  type CommitRef,
  CREATED_AT,
  type Entry,
  type Issue,
  loginOf,
  type Mention,
  type Model,
  webUrl,
} from "./model";

const schema = buildClientSchema(published.json as IntrospectionQuery, { assumeValid: true });
const validQueries = new Map<string, DocumentNode>();

type Paging = { first?: number; after?: string | null };
type IssuesArguments = Paging & {
  labels?: string[] | null;
  filterBy?: { since?: string | null };
  orderBy?: { field: string; direction: string };
};

const ITEM_TYPES: Record<Entry["type"], [string, string]> = {
  comment: ["IssueComment", "ISSUE_COMMENT"],
  closed: ["ClosedEvent", "CLOSED_EVENT"],
  reopened: ["ReopenedEvent", "REOPENED_EVENT"],
  labeled: ["LabeledEvent", "LABELED_EVENT"],
  marked: ["MarkedAsDuplicateEvent", "MARKED_AS_DUPLICATE_EVENT"],
  unmarked: ["UnmarkedAsDuplicateEvent", "UNMARKED_AS_DUPLICATE_EVENT"],
  mentioned: ["CrossReferencedEvent", "CROSS_REFERENCED_EVENT"],
  referenced: ["ReferencedEvent", "REFERENCED_EVENT"],
};

function sizeOf({ first = 0 }: Paging) {
  if (first > 100) throw new Error("A connection gives at most 100 nodes.");
  return first;
}

function root(model: Model) {
  const actor = (login: string | null) =>
    login && { __typename: login.endsWith("[bot]") ? "Bot" : "User", login: login.replace("[bot]", "") };
  const place = (repo: string) => ({ nameWithOwner: repo, isPrivate: model.privateRepos.has(repo) });
  const commit = ({ repo, hash, message = "" }: CommitRef) => ({
    __typename: "Commit",
    oid: hash,
    message,
    repository: place(repo),
  });
  const link = ({ repo, number, title = "Another", pull }: Mention) => ({
    __typename: pull ? "PullRequest" : "Issue",
    number,
    title,
    repository: place(repo),
    ...(pull && {
      state: pull.state,
      baseRefName: pull.base,
      mergeCommit: pull.mergeCommit && { oid: pull.mergeCommit },
    }),
  });

  const item = (issue: Issue, entry: Entry, index: number) => ({
    __typename: ITEM_TYPES[entry.type][0],
    createdAt: CREATED_AT,
    actor: actor(loginOf(entry)),
    ...(entry.type === "comment" && {
      author: actor(loginOf(entry)),
      body: entry.body,
      url: `${webUrl(issue)}#issuecomment-${index}`,
    }),
    ...(entry.type === "closed" && {
      closer: entry.pull ? link(entry.pull) : entry.commit && commit(entry.commit),
    }),
    ...("canonical" in entry && { canonical: link(entry.canonical), duplicate: link(entry.duplicate) }),
    ...(entry.type === "mentioned" && {
      source: link(entry.source),
      willCloseTarget: entry.willClose ?? false,
    }),
    ...(entry.type === "referenced" && {
      commit: commit(entry.commit),
      commitRepository: place(entry.commit.repo),
    }),
  });

  const node = (issue: Issue) => ({
    ...link(issue),
    id: webUrl(issue),
    url: webUrl(issue),
    body: issue.body ?? "",
    createdAt: CREATED_AT,
    updatedAt: issue.updatedAt,
    closedAt: issue.state === "closed" ? CREATED_AT : null,
    state: issue.state.toUpperCase(),
    stateReason: issue.reason?.toUpperCase(),
    author: actor(issue.by),
    milestone: issue.milestone && { title: issue.milestone },
    labels: { nodes: issue.labels.map((name) => ({ name })) },
    duplicateOf: issue.duplicateOf && link(issue.duplicateOf),
    closedByPullRequestsReferences: ({ includeClosedPrs }: { includeClosedPrs: boolean }) => ({
      nodes: issue.closedBy?.filter(({ pull }) => includeClosedPrs || pull?.state === "OPEN").map(link) ?? [],
    }),
    timelineItems(paging: Paging & { itemTypes: string[] }) {
      const all = issue.timeline.flatMap((entry, index) =>
        paging.itemTypes.includes(ITEM_TYPES[entry.type][1]) ? item(issue, entry, index) : [],
      );
      const start = Number(paging.after ?? 0);
      const end = start + sizeOf(paging);
      return {
        nodes: all.slice(start, end),
        pageInfo: { hasNextPage: end < all.length, endCursor: String(end) },
      };
    },
  });

  return {
    node: ({ id }: { id: string }) => model.issues.filter((issue) => webUrl(issue) === id).map(node)[0],
    repository: ({ owner, name }: { owner: string; name: string }) => ({
      issue: ({ number }: { number: number }) =>
        model.issues
          .filter((issue) => issue.repo === `${owner}/${name}` && issue.number === number)
          .map(node)[0],
      issues({ orderBy, filterBy, labels, ...paging }: IssuesArguments) {
        if (orderBy && orderBy.direction !== "DESC")
          throw new Error("This server lists in descending order only.");
        const query = {
          byUpdate: orderBy?.field === "UPDATED_AT",
          since: filterBy?.since,
          labels,
          after: paging.after,
        };
        const { total, issues, next } = model.list(`${owner}/${name}`, { ...query, first: sizeOf(paging) });
        return {
          totalCount: total,
          nodes: issues.map(node),
          pageInfo: { hasNextPage: next !== null, endCursor: next },
        };
      },
    }),
  };
}

/** Runs a query on GitHub's own schema, which validates both the query and the reply. */
export async function answerGraphql(model: Model, body: string) {
  const { query, variables } = JSON.parse(body);
  const refuse = (errors: readonly Error[] = []) => {
    if (errors.length > 0) throw new Error(`GitHub's schema refuses this: ${errors.join("; ")}`);
  };
  const document = validQueries.get(query) ?? parse(query);
  if (!validQueries.has(query)) refuse(validate(schema, document));
  validQueries.set(query, document);
  const result = await execute({ schema, document, variableValues: variables, rootValue: root(model) });
  refuse(result.errors);
  return result;
}
