import { CREATED_AT, type Entry, type Issue, loginOf, type Mention, type Model, webUrl } from "./model";
import { make } from "./openapi";
import { searchOver } from "./search";

type RestReply = {
  route: string;
  status: number;
  json: unknown;
  location?: string;
  next?: string | null;
};

const ISSUES = "/repos/{owner}/{repo}/issues";
const ISSUE = `${ISSUES}/{issue_number}`;

const user = (login: string | null) => ({ login: login ?? "ghost" });

function issueJson(issue: Issue, schema = "issue") {
  return make(schema, {
    number: issue.number,
    title: issue.title,
    html_url: webUrl(issue),
    body: issue.body ?? null,
    user: issue.by === null ? null : user(issue.by),
    state: issue.state,
    state_reason: issue.reason,
    labels: issue.labels.map((name) => ({ name })),
    milestone: issue.milestone ? { title: issue.milestone } : null,
    comments: issue.timeline.filter(({ type }) => type === "comment").length,
    created_at: CREATED_AT,
    updated_at: issue.updatedAt,
    closed_at: issue.state === "closed" ? CREATED_AT : null,
    pull_request: issue.pull && {},
  });
}

function mentionJson(model: Model, mention: Mention) {
  const { number, title = "Another", body, pull, repo } = mention;
  return {
    number,
    title,
    body,
    html_url: webUrl(mention),
    state: pull && pull.state !== "OPEN" ? "closed" : "open",
    repository: { full_name: repo, private: model.privateRepos.has(repo) },
    pull_request: pull && { merged_at: pull.state === "MERGED" ? CREATED_AT : null },
  };
}

function entryJson(model: Model, issue: Issue, entry: Entry, index: number) {
  const common = { actor: user(loginOf(entry)), created_at: CREATED_AT };
  if (entry.type === "comment") {
    const html_url = `${webUrl(issue)}#issuecomment-${index}`;
    return make("timeline-comment-event", {
      ...common,
      event: "commented",
      user: common.actor,
      body: entry.body,
      html_url,
    });
  }
  if (entry.type === "mentioned") {
    const source = { issue: mentionJson(model, entry.source) };
    return make("timeline-cross-referenced-event", { ...common, event: "cross-referenced", source });
  }
  if (entry.type === "labeled") return make("labeled-issue-event", { ...common, event: "labeled" });
  const commit = "commit" in entry ? entry.commit : undefined;
  return make("state-change-issue-event", {
    ...common,
    event: entry.type.replace(/marked$/, "marked_as_duplicate"),
    commit_id: commit?.hash,
    commit_url: commit && `https://api.github.com/repos/${commit.repo}/commits/${commit.hash}`,
  });
}

function answerSearch(model: Model, query: URLSearchParams, hasToken: boolean): RestReply {
  const [route, q] = ["/search/issues", query.get("q") ?? ""];
  const repo = /\brepo:(\S+)/.exec(q)?.[1] ?? "";
  if (!/\bis:issue\b/.test(q) || model.find(repo, hasToken) !== repo)
    return { route, status: 422, json: make("validation-error", { message: "Validation Failed" }) };
  const found = searchOver(
    model.issues.filter((issue) => issue.repo === repo && !issue.pull).reverse(),
    ({ title, body, timeline }) =>
      [title, body, ...timeline.map((entry) => ("body" in entry ? entry.body : ""))].join("\n"),
  )(q);
  const items = found
    .slice(0, Number(query.get("per_page") ?? 30))
    .map((issue) => issueJson(issue, "issue-search-result-item"));
  return {
    route,
    status: 200,
    json: { total_count: found.length, incomplete_results: false, search_type: "lexical", items },
  };
}

export function answerRest(model: Model, path: string, query: URLSearchParams, hasToken: boolean): RestReply {
  if (path === "/search/issues") return answerSearch(model, query, hasToken);
  const gistId = /^\/gists\/(\w+)$/.exec(path)?.[1];
  const [, asked = "", issues, number, timeline] =
    /^\/repos\/([^/]+\/[^/]+)(\/issues)?(?:\/(\d+))?(\/timeline)?$/.exec(path) ?? [];
  const route = gistId
    ? "/gists/{gist_id}"
    : timeline
      ? `${ISSUE}/timeline`
      : number
        ? ISSUE
        : issues
          ? ISSUES
          : "/repos/{owner}/{repo}";
  const ok = (json: unknown, next?: string | null) => ({ route, status: 200, json, next });
  const refuse = (status: number, message: string, location?: string) => ({
    route,
    status,
    json: { message },
    location,
  });
  const first = Math.min(100, Number(query.get("per_page") ?? 30));

  const gist = model.gists.get(gistId ?? "");
  if (gist)
    return ok({
      files: Object.fromEntries(Object.entries(gist).map(([name, content]) => [name, { content }])),
    });
  const repo = model.find(asked, hasToken);
  if (!repo) return refuse(404, "Not Found");
  if (repo !== asked) return refuse(301, "Moved Permanently", path.replace(asked, repo));
  if (!issues)
    return ok(
      make("full-repository", {
        full_name: repo,
        private: model.privateRepos.has(repo),
        open_issues_count: model.issues.length,
      }),
    );

  if (!number) {
    const filters = {
      since: query.get("since"),
      labels: query.get("labels")?.split(","),
      after: query.get("after"),
    };
    const page = model.list(repo, {
      ...filters,
      first,
      byUpdate: query.get("sort") === "updated",
      withPulls: true,
    });
    return ok(
      page.issues
        .filter(({ state }) => query.get("state") === "all" || state === "open")
        .map((issue) => issueJson(issue)),
      page.next,
    );
  }
  const moved = model.moved.get(`${repo}#${number}`);
  if (moved) return refuse(301, "Moved Permanently", `/repos/${moved.repo}/issues/${moved.number}`);
  if (model.deleted.has(`${repo}#${number}`)) return refuse(410, "This issue was deleted");
  const issue = model.issues.find(
    (candidate) => candidate.repo === repo && candidate.number === Number(number),
  );
  if (!issue) return refuse(404, "Not Found");
  if (!timeline) return ok(issueJson(issue));
  const start = Number(query.get("after") ?? 0);
  const entries = issue.timeline.map((entry, index) => entryJson(model, issue, entry, index));
  return ok(
    entries.slice(start, start + first),
    start + first < entries.length ? String(start + first) : null,
  );
}
