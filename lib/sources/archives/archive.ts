import { CrashdexError, isCrashdexError } from "@/lib/model/errors";
import { type Download, download, type Validators } from "../remote/download";
import { under } from "../remote/fetch-within";
import type { RemoteOptions } from "../remote/options";

const FAULTS_UNTIL_DOWN = 4;

type Ask = { maxBytes: number; validators?: Validators; method?: "get" | "post" };

/** A list's archive. Requests go one at a time, and never leave the folder that the operator named. */
export type Archive = {
  base: URL;
  options: RemoteOptions;
  get: <T>(address: string | URL, read: (response: Response) => Promise<T>, ask: Ask) => Promise<Download<T>>;
  /** Throws once it is stopped, the server asks for a long pause, or so many requests in a row have failed that more would only be a burden. */
  throwIfOver: () => void;
};

export function openArchive(base: URL, options: RemoteOptions): Archive {
  let faults: CrashdexError[] = [];
  return {
    base,
    options,
    async get(address, read, ask) {
      try {
        const result = await download(new URL(address, base), read, {
          ...options,
          ...ask,
          scope: under(base),
        });
        faults = [];
        return result;
      } catch (error) {
        if (isCrashdexError(error) && ["unavailable", "rate-limited"].includes(error.code))
          faults.push(error);
        throw error;
      }
    },
    throwIfOver() {
      options.signal?.throwIfAborted();
      const pleaToWait = faults.find(({ code }) => code === "rate-limited");
      if (pleaToWait) throw pleaToWait;
      if (faults.length < FAULTS_UNTIL_DOWN) return;
      throw new CrashdexError(
        "unavailable",
        `Gave up after ${faults.length} failures in a row. ${faults.at(-1)?.message}`,
      );
    },
  };
}
