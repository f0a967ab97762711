/** How far a reader is. `total` is null where the origin does not say. */
export type Progress = { step: string; done: number; total: number | null };

export type RemoteOptions = {
  /** Leave out what last changed before this. */
  since?: Date | string;
  /** GitHub: only issues with one of these labels. */
  labels?: string[];
  /** GitHub: read a private repository, and mentions from private ones. */
  allowPrivate?: boolean;
  /** Fetch what Compiler Explorer links, gists and GitHub attachments hold. */
  fetchReproducers?: boolean;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears of a rate limit's wait, then null when it is over. With no listener, a long wait fails instead. */
  onWait?: (message: string | null) => void;
  /** GitHub: someone awaits the answer, so no request is repeated and no limit is waited out. */
  isImpatient?: boolean;
  /** GitHub: leave this many requests of each hour's allowance to others. */
  spareRequests?: number;
  /** The first pause before a failed request is tried again. Later pauses are longer. */
  backoffMs?: number;
  /** How long a server may stay silent. */
  timeoutMs?: number;
};

export const USER_AGENT = "crashdex";
export const RETRIES = 3;
export const BACKOFF_MS = 1_000;
export const TIMEOUT_MS = 60_000;
export const DAY_MS = 24 * 60 * 60 * 1000;
