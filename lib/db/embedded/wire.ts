// As much of PostgreSQL's wire protocol as it takes to know whose turn it is.

/** A type letter, a length that counts itself, and the body. */
export function message(type: string, body = ""): Buffer {
  const bytes = Buffer.from(`${type}\0\0\0\0${body}`);
  bytes.writeUInt32BE(bytes.length - 1, 1);
  return bytes;
}

const READY_AND_IDLE = message("Z", "I");

/** The least that a client can open with: a length, and protocol 3.0. */
export const START_UP = Buffer.from([0, 0, 0, 8, 0, 3, 0, 0]);

/** AuthenticationOk and ReadyForQuery. The socket's permissions are the only check. */
export const GREETING = Buffer.concat([message("R", "\0\0\0\0"), READY_AND_IDLE]);

export function leavesSessionIdle(reply: Buffer): boolean {
  return reply.subarray(-READY_AND_IDLE.length).equals(READY_AND_IDLE);
}

/** Whether the reply holds an error after which a real server would have restarted. */
export function reportsPanic(reply: Buffer): boolean {
  for (let at = 0; at + 5 <= reply.length; at += 1 + reply.readUInt32BE(at + 1)) {
    if (/^E[^]{4}S(PANIC|FATAL)/.test(reply.toString("latin1", at, at + 11))) return true;
  }
  return false;
}

// Query, Sync and Flush: the messages after which a client waits for an answer.
const ENDS_REQUEST = new Set(Buffer.from("QSH"));

/** Cuts a client's bytes into its start-up packet, and then whole requests. */
export class RequestSplitter {
  private chunks: Buffer[] = [];
  private size = 0;
  private wanted = 4;
  private scanned = 0;
  private started = false;

  *push(chunk: Buffer): Generator<Buffer | "start-up"> {
    this.chunks.push(chunk);
    this.size += chunk.length;
    if (this.size < this.wanted) return;
    let bytes = Buffer.concat(this.chunks);
    for (;;) {
      const lengthAt = this.started ? this.scanned + 1 : 0;
      const hasLength = bytes.length >= lengthAt + 4;
      this.wanted = lengthAt + (hasLength ? Math.max(4, bytes.readUInt32BE(lengthAt)) : 4);
      if (bytes.length < this.wanted) break;
      if (this.started && !ENDS_REQUEST.has(bytes.readUInt8(this.scanned))) {
        this.scanned = this.wanted;
        continue;
      }
      yield this.started ? bytes.subarray(0, this.wanted) : "start-up";
      bytes = bytes.subarray(this.wanted);
      this.scanned = 0;
      this.started = true;
    }
    this.chunks = [bytes];
    this.size = bytes.length;
  }
}
