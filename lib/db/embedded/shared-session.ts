import type { Socket } from "node:net";
import type { PGlite } from "@electric-sql/pglite";
import { GREETING, leavesSessionIdle, message, reportsPanic, RequestSplitter } from "./wire";

type Options = {
  /** How long a client may sit in an open transaction, holding up all others, before it is dropped. */
  idleOwnerMs: number;
  onPanic: () => void;
};

const ROLLBACK = message("Q", "ROLLBACK\0");
// After an error the session ignores all but Sync, and a Sync alone would commit unfinished work.
const ABANDON = [ROLLBACK, message("S"), ROLLBACK];

/** PGlite has one session. A client owns it from its first request until the session is idle again. */
export class SharedSession {
  private owner: Socket | null = null;
  private waiting: { client: Socket; request: Buffer }[] = [];
  private ownerTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly pglite: PGlite,
    private readonly options: Options,
  ) {}

  serve(client: Socket): void {
    const splitter = new RequestSplitter();
    client.on("data", (chunk: Buffer) => {
      for (const request of splitter.push(chunk)) {
        if (request === "start-up") client.write(GREETING);
        else this.waiting.push({ client, request });
      }
      this.runWaiting();
    });
    client.on("error", () => client.destroy());
    client.on("close", () => this.forget(client));
  }

  /** Runs a statement between clients' transactions. Returns false while one is open. */
  runIfIdle(sql: string): boolean {
    if (this.owner) return false;
    this.execute(message("Q", `${sql}\0`));
    return true;
  }

  private execute(request: Buffer): Buffer {
    const bytes = this.pglite.execProtocolRawSync(request);
    const reply = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    if (reportsPanic(reply)) {
      this.owner?.write(reply);
      this.options.onPanic();
    }
    return reply;
  }

  private runWaiting(): void {
    for (;;) {
      const next = this.waiting.find(({ client }) => !this.owner || client === this.owner);
      if (!next) return;
      const { client, request } = next;
      this.waiting = this.waiting.filter((entry) => entry !== next);
      clearTimeout(this.ownerTimer);
      this.owner = client;
      const reply = this.execute(request);
      client.write(reply);
      if (leavesSessionIdle(reply)) this.owner = null;
      else this.ownerTimer = setTimeout(() => client.destroy(), this.options.idleOwnerMs);
    }
  }

  private forget(client: Socket): void {
    this.waiting = this.waiting.filter((entry) => entry.client !== client);
    if (this.owner !== client) return;
    clearTimeout(this.ownerTimer);
    this.owner = null;
    for (const request of ABANDON) this.execute(request);
    this.runWaiting();
  }
}
