import type { Thread } from "@/lib/model/thread";

type Field = NonNullable<Thread["lacks"]>[number];

/** Marks the fields that the JSON left out, so that the values of an earlier copy are kept. */
export function withLacks(thread: Thread, given: Record<Field, unknown>): Thread {
  // An open issue has no reason or date of closing, whatever an earlier copy said.
  const isImplied = (field: Field): boolean =>
    thread.state === "open" && (field === "stateReason" || field === "closedAt");
  const lacks = (Object.keys(given) as Field[]).filter(
    (field) => given[field] === undefined && !isImplied(field),
  );
  return lacks.length > 0 ? { ...thread, lacks } : thread;
}
