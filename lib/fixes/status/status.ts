const LABELS = {
  fixed: "Fixed",
  reverted: "Fix reverted",
  duplicate: "Duplicate",
  "gone-on-trunk": "Reported gone on trunk",
  "still-crashes": "Still crashes",
  "needs-reproducer": "Needs a reproducer",
  "wont-fix": "Not planned",
  closed: "Closed, fix unknown",
  open: "Open",
  unknown: "No fix known",
} as const;

export type ReportStatus = keyof typeof LABELS;

const REPORT_STATUSES = Object.keys(LABELS) as ReportStatus[];

/** A stored status as its type. */
export function toStatus(status: string): ReportStatus {
  return REPORT_STATUSES.find((known) => known === status) ?? "unknown";
}

export function statusLabel(status: string): string {
  return LABELS[toStatus(status)];
}
