import { z } from "zod";
import { messageOf } from "@/lib/model/errors";
import { decodeChunks } from "../bytes/lines";
import { TOO_LARGE } from "../bytes/read-whole";
import type { Format } from "../format";
import type { SourceItem } from "../items";
import { restCommentSchema, restIssueSchema, restKey } from "../rest-issue";
import { ghIssueSchema, threadFromGh } from "./gh-issue";
import type { RestPiece } from "./pair-rest";
import { splitObjects } from "./split-objects";

// A comment or a Markdown fence, as in JSON that was copied from somewhere
const WRAPPING = /^(?:\/\/|```|# ).*\n?/;
// `[{"number":`, `{"url":` or `[]`, but not a log's `[12/80] Building`
const JSON_START = /^[\s[]*(?:\{\s*"|\][\s[\]]*(?:$|\{))/;
// Whole objects on later lines, after a first line that is damaged
const OBJECT_LINES = /^.*\n\{".*"(?:number|url)":/;

const searchReplySchema = z.object({ total_count: z.number(), items: z.array(z.unknown()) });
const fieldsSchema = z.record(z.string(), z.unknown());

export const issuesJson: Format = {
  description: "issues as JSON from `gh` or GitHub's REST API",
  matches: (head) => JSON_START.test(head.trimStart().replace(WRAPPING, "")) || OBJECT_LINES.test(head),
  async *read({ name, bytes, repo }) {
    let count = 0;
    for await (const { line, text } of splitObjects(decodeChunks(bytes))) {
      if (text !== null && WRAPPING.test(text)) continue;
      const place = `${name}, item ${++count} (line ${line})`;
      if (text === null) yield { type: "failure", name: place, reason: TOO_LARGE };
      else yield* readObject(place, text, repo);
    }
  },
};

function readObject(name: string, text: string, repo: string | undefined): (SourceItem | RestPiece)[] {
  try {
    const fields = fieldsSchema.parse(JSON.parse(text));
    const values = "items" in fields ? searchReplySchema.parse(fields).items : [fields];
    return values.flatMap((value) => toItem(name, fieldsSchema.parse(value), repo));
  } catch (error) {
    return [{ type: "failure", name, reason: explain(error) }];
  }
}

function toItem(name: string, fields: Record<string, unknown>, repo?: string): SourceItem | RestPiece | [] {
  if (typeof fields.html_url !== "string") {
    return { type: "thread", thread: threadFromGh(ghIssueSchema.parse(fields), repo) };
  }
  // The REST API lists pull requests, and their comments, among the issues.
  if (/\/pull\/\d+(?:#|$)/.test(fields.html_url)) return [];
  if ("issue_url" in fields) {
    const comment = restCommentSchema.parse(fields);
    return { type: "rest", name, key: restKey(comment), comment };
  }
  const issue = restIssueSchema.parse(fields);
  return { type: "rest", name, key: restKey(issue), issue };
}

function explain(error: unknown): string {
  if (error instanceof SyntaxError) return `Not valid JSON: ${error.message.replace(/\s+/g, " ")}`;
  if (!(error instanceof z.ZodError)) return messageOf(error);
  const [first] = error.issues;
  return `Not a GitHub issue: ${[first?.path.join("."), first?.message].filter(Boolean).join(": ")}`;
}
