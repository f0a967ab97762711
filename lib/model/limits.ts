const MB = 1024 * 1024;

export const LIMITS = {
  pasteBytes: 5 * MB,
  threadBytes: 25 * MB,
  frames: 2_000,
  pipelineNesting: 100,
  highlightedLines: 2_000,
  highlightedLineLength: 2_000,
} as const;

export function megabytes(bytes: number): string {
  return `${bytes / MB} MB`;
}
