import type { Build } from "@/lib/crash";

const KIND_LABELS: Record<string, string> = {
  assertion: "Assertion failed",
  unreachable: "Unreachable executed",
  signal: "Stopped by a signal",
  sanitizer: "Sanitizer report",
  "fatal-error": "Fatal error",
  "internal-error": "Internal compiler error",
};

export function kindLabel(kind: string): string {
  return KIND_LABELS[kind] ?? kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("-", " ");
}

/** "Apple 15.0.0", "22.0.0git (7e3a3f1c0d)". */
export function buildLabel({ vendor, version, revision }: Build): string {
  return [vendor, version, revision && `(${revision.slice(0, 10)})`].filter(Boolean).join(" ");
}
