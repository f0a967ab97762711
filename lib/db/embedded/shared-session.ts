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

// A page is many short requests, and an import a run of long transactions. Were they to take turns, the page
// would wait for a transaction at every request. So a client that kept others waiting stands aside for as long
// again, or until the others have been quiet for a moment.
const LONG_TURN_MS = 100;
const QUIET_MS = 60;

/** PGlite has one session. A client owns it from its first request until the session is idle again. */
export class SharedSession {
  private owner: Socket | null = null;
  private waiting: { client: Socket; request: Buffer }[] = [];
  private timer: NodeJS.Timeout | undefined;
  private turnStartedAt = 0;
  private turnEndedAt = 0;
  private aside: { client: Socket; until: number; keptWaiting: boolean } | null = null;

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
    // Without syncToFs this is done before it returns. `execProtocolRaw` would keep every reply for ever.
    const chunks: Buffer[] = [];
    this.pglite
      .execProtocolRawStream(request, {
        syncToFs: false,
        onRawData: (bytes) => chunks.push(Buffer.from(bytes)),
      })
      .catch(this.options.onPanic);
    const reply = Buffer.concat(chunks);
    if (reportsPanic(reply)) {
      this.owner?.write(reply);
      this.options.onPanic();
    }
    return reply;
  }

  private runWaiting(): void {
    for (;;) {
      if (!this.mustStandAside()) this.aside = null;
      const next = this.waiting.find(({ client }) =>
        this.owner ? client === this.owner : client !== this.aside?.client,
      );
      if (!next) break;
      this.waiting = this.waiting.filter((entry) => entry !== next);
      this.run(next.client, next.request);
    }
    if (!this.owner && this.waiting.length > 0) this.setTimer(() => this.runWaiting(), QUIET_MS);
  }

  /** Requests that came during one long statement are read only after it, so it is decided here whether any did. */
  private mustStandAside(): boolean {
    const { aside } = this;
    if (!aside || Date.now() >= Math.min(aside.until, this.turnEndedAt + QUIET_MS)) return false;
    aside.keptWaiting ||= this.waiting.some(({ client }) => client !== aside.client);
    return aside.keptWaiting || this.waiting.length === 0;
  }

  private run(client: Socket, request: Buffer): void {
    clearTimeout(this.timer);
    if (!this.owner) this.turnStartedAt = Date.now();
    this.owner = client;
    const reply = this.execute(request);
    client.write(reply);
    if (!leavesSessionIdle(reply)) return this.setTimer(() => client.destroy(), this.options.idleOwnerMs);
    this.owner = null;
    this.turnEndedAt = Date.now();
    const turnMs = this.turnEndedAt - this.turnStartedAt;
    if (turnMs > LONG_TURN_MS)
      this.aside ??= { client, until: this.turnEndedAt + turnMs, keptWaiting: false };
  }

  private setTimer(action: () => void, ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }

  private forget(client: Socket): void {
    this.waiting = this.waiting.filter((entry) => entry.client !== client);
    if (this.owner !== client) return;
    clearTimeout(this.timer);
    this.owner = null;
    for (const request of ABANDON) this.execute(request);
    this.runWaiting();
  }
}
