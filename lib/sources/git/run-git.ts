import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { CrashdexError } from "@/lib/model/errors";

type GitOptions = { input?: string; signal?: AbortSignal; allowNetwork?: boolean };

/** These would point git at another repository than the one that we name, as they do inside a hook. */
const REDIRECTING = new Set(["GIT_DIR", "GIT_WORK_TREE", "GIT_OBJECT_DIRECTORY", "GIT_NAMESPACE"]);

function gitEnvironment(allowNetwork: boolean): NodeJS.ProcessEnv {
  const env = { ...process.env };
  for (const name of REDIRECTING) Reflect.deleteProperty(env, name);
  // A partial clone fetches whatever object it lacks, unless no protocol is allowed.
  const access = allowNetwork
    ? { GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file" }
    : { GIT_ALLOW_PROTOCOL: "", GIT_NO_LAZY_FETCH: "1" };
  return { ...env, ...access, GIT_TERMINAL_PROMPT: "0", GIT_NO_REPLACE_OBJECTS: "1", LC_ALL: "C" };
}

/** Runs git without a shell, and gives what it printed. */
export async function runGit(folder: string, args: string[], options: GitOptions = {}): Promise<string> {
  const child = spawn("git", ["-C", folder, ...args], {
    env: gitEnvironment(options.allowNetwork ?? false),
    signal: options.signal,
  });
  const exit = new Promise<number | null>((resolve, reject) => {
    child.on("close", resolve);
    child.on("error", (error: NodeJS.ErrnoException) => {
      const isMissing = error.code === "ENOENT";
      reject(isMissing ? new CrashdexError("unavailable", "Reading a clone needs git: install it.") : error);
    });
  });
  // When git exits without reading its input, its status tells why.
  child.stdin.on("error", () => undefined).end(options.input);
  const [status, output, errors] = await Promise.all([exit, text(child.stdout), text(child.stderr)]);
  if (status === 0) return output;
  const reason = errors.replace(/\/\/[^/@\s]*@/g, "//").trim() || `exit status ${status}`;
  throw new CrashdexError("invalid-input", `git ${args[0]} failed: ${reason}`);
}

export async function gitLines(folder: string, args: string[], options?: GitOptions): Promise<string[]> {
  return (await runGit(folder, args, options)).split("\n").filter(Boolean);
}
