import { InvalidArgumentError } from "commander";
import { recordNameSchema, type RecordRequest } from "@/lib/contract/buckets";
import { type LookupJson, lookupSchema } from "@/lib/contract/match";
import { callServer } from "./matching/ask-server";
import type { ReadLog } from "./read-logs";

type Options = { limit: number; build?: string; server?: URL };

export function parseRecordName(text: string): string {
  const { data, error } = recordNameSchema.safeParse(text);
  if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`);
  return data;
}

async function connect(server: URL | undefined): Promise<(request: RecordRequest) => Promise<LookupJson>> {
  if (server)
    return (json) => callServer(server, { path: "api/v1/record", json, isPrivate: true }, lookupSchema);
  const [{ openDatabase }, { recordLog }] = await Promise.all([
    import("./open-database"),
    import("@/lib/buckets/record-log"),
  ]);
  return recordLog.bind(null, await openDatabase());
}

/** Starts a run under this name, and gives what looks up and records each of its logs. */
export async function startRecording(
  name: string,
  { limit, build, server }: Options,
): Promise<(log: ReadLog) => Promise<LookupJson>> {
  const record = await connect(server);
  await record({ name, text: "", startsRun: true });
  return async ({ text, inputsBeside }) => {
    const [smallest] = await inputsBeside();
    const input = smallest && { name: smallest.name, base64: smallest.bytes.toString("base64") };
    return record({ name, text, limit, build, input });
  };
}
