import type { Bytes } from "./bytes/peek";
import type { SourceItem } from "./items";
import type { RestPiece } from "./json/pair-rest";
import type { MailOptions } from "./mail/mail";

export type StreamOptions = MailOptions & {
  /** `owner/name`, for input that does not say which repository it is from. */
  repo?: string;
};

export type Input = StreamOptions & { name: string; bytes: Bytes };

/** A kind of file. `matches` sees the file's start, decoded and with plain line endings. */
export type Format = {
  description: string;
  matches(head: string): boolean;
  read(input: Input): AsyncIterable<SourceItem | RestPiece>;
};
