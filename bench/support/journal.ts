import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

type Steps = Record<string, { tries: number; result?: unknown }>;

/** Keeps the result of each finished step in a file, so that a long run can go on where it was stopped. */
export class Journal {
  private readonly steps: Steps;

  constructor(private readonly file: string) {
    mkdirSync(path.dirname(file), { recursive: true });
    this.steps = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Steps) : {};
  }

  /** `work` is told how often it was stopped before. Its result must survive JSON. */
  async step<T>(name: string, work: (stops: number) => T | Promise<T>): Promise<T> {
    const step = (this.steps[name] ??= { tries: 0 });
    if ("result" in step) return step.result as T;
    console.error(`${new Date().toTimeString().slice(0, 8)} ${name}`);
    const stops = step.tries++;
    this.save();
    step.result = await work(stops);
    this.save();
    return step.result as T;
  }

  remove(): void {
    rmSync(this.file);
  }

  private save(): void {
    writeFileSync(`${this.file}.new`, JSON.stringify(this.steps));
    renameSync(`${this.file}.new`, this.file);
  }
}
