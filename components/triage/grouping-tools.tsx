import { DecisionForm, ReportField } from "./decision-form";
import type { Tool } from "./tool-bar";

/** What every form sends: the report, and the last decision that the page knew of. */
export type Subject = { report: string; seen: number };

export function mergeTool(subject: Subject): Tool {
  const form = (
    <DecisionForm body={{ ...subject, kind: "merge" }} submit="Merge groups">
      <ReportField label="Same bug as" name="other" />
    </DecisionForm>
  );
  return { name: "Merge", form };
}

export function broadTool(subject: Subject): Tool {
  const form = (
    <DecisionForm
      body={{ ...subject, kind: "mark-broad" }}
      submit="Mark the signature broad"
      about="Different bugs share a broad signature, so it groups nothing. Merges, duplicate marks and shared fixes still do."
    />
  );
  return { name: "Mark broad", form };
}
