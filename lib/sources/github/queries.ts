const PARTS = `
fragment Actor on Actor { __typename login }
fragment Place on Repository { nameWithOwner isPrivate }
fragment IssueLink on Issue { __typename number title repository { ...Place } }
fragment PullLink on PullRequest {
  __typename number title state baseRefName mergeCommit { oid } repository { ...Place }
}
fragment Timeline on IssueTimelineItemsConnection {
  pageInfo { hasNextPage endCursor }
  nodes {
    __typename
    ... on IssueComment { createdAt author { ...Actor } url body }
    ... on ClosedEvent {
      createdAt actor { ...Actor }
      closer { __typename ...PullLink ... on Commit { oid repository { ...Place } } }
    }
    ... on ReopenedEvent { createdAt actor { ...Actor } }
    ... on MarkedAsDuplicateEvent {
      createdAt actor { ...Actor } canonical { ...IssueLink ...PullLink } duplicate { ...IssueLink ...PullLink }
    }
    ... on UnmarkedAsDuplicateEvent {
      createdAt actor { ...Actor } canonical { ...IssueLink ...PullLink } duplicate { ...IssueLink ...PullLink }
    }
    ... on CrossReferencedEvent { createdAt actor { ...Actor } willCloseTarget source { ...IssueLink ...PullLink } }
    ... on ReferencedEvent { createdAt actor { ...Actor } commit { oid message } commitRepository { ...Place } }
  }
}`;

const ITEM_TYPES = `[
  ISSUE_COMMENT, CLOSED_EVENT, REOPENED_EVENT, MARKED_AS_DUPLICATE_EVENT, UNMARKED_AS_DUPLICATE_EVENT,
  CROSS_REFERENCED_EVENT, REFERENCED_EVENT
]`;

const THREAD = `
fragment Thread on Issue {
  ...IssueLink
  id url body createdAt updatedAt closedAt issueState: state stateReason
  author { ...Actor }
  milestone { title }
  labels(first: 100) { nodes { name } }
  duplicateOf { ...IssueLink }
  closedByPullRequestsReferences(first: 10, includeClosedPrs: true) { nodes { ...PullLink } }
  timelineItems(first: 100, itemTypes: ${ITEM_TYPES}) { ...Timeline }
}${PARTS}`;

const listing = (name: string, fields: string): string => `
query ${name}($owner: String!, $name: String!, $labels: [String!], $since: DateTime, $first: Int!, $after: String) {
  repository(owner: $owner, name: $name) {
    issues(
      labels: $labels, filterBy: { since: $since }, orderBy: { field: UPDATED_AT, direction: DESC },
      first: $first, after: $after
    ) {
      pageInfo { hasNextPage endCursor }
      nodes { ${fields} }
    }
  }
}`;

export const ISSUES_QUERY = listing("Issues", "...Thread") + THREAD;

/** The same listing with no threads, to step past an issue that GitHub cannot give. */
export const NEXT_ISSUE_QUERY = listing("NextIssue", "number labels(first: 100) { nodes { name } }");

export const ISSUE_QUERY = `
query Issue($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { ...Thread } }
}${THREAD}`;

export const TIMELINE_QUERY = `
query Timeline($id: ID!, $after: String) {
  node(id: $id) {
    ... on Issue { timelineItems(first: 100, after: $after, itemTypes: ${ITEM_TYPES}) { ...Timeline } }
  }
}${PARTS}`;

export const COUNT_QUERY = `
query Count($owner: String!, $name: String!, $labels: [String!], $since: DateTime) {
  repository(owner: $owner, name: $name) { issues(labels: $labels, filterBy: { since: $since }) { totalCount } }
}`;

export const NUMBERS_QUERY = `
query Numbers($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) {
    issues(orderBy: { field: CREATED_AT, direction: DESC }, first: 100, after: $after) {
      totalCount
      pageInfo { hasNextPage endCursor }
      nodes { number }
    }
  }
}`;
