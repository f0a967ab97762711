import { z } from "zod";
import {
  type BucketChange,
  type BucketJson,
  type BucketsJson,
  bucketsSchema,
  type RecordRequest,
} from "@/lib/contract/buckets";
import { type LookupJson, lookupSchema } from "@/lib/contract/match";
import { count } from "@/lib/model/count";
import { progress, warn } from "../output";
import { callServer } from "./ask-server";
import { lookingUpOnce } from "./look-up-once";

/** The buckets of a server, or of the local database. */
export type BucketStore = {
  record: (request: RecordRequest) => Promise<LookupJson>;
  list: (name?: string) => Promise<BucketsJson>;
  change: (change: BucketChange) => Promise<object>;
};

function onServer(server: URL): BucketStore {
  return {
    record: (json) => callServer(server, { path: "api/v1/record", json, isPrivate: true }, lookupSchema),
    list(name) {
      const path = `api/v1/buckets?${new URLSearchParams(name ? { name } : {})}`;
      return callServer(server, { path, isPrivate: true }, bucketsSchema);
    },
    change: (json) => callServer(server, { path: "api/buckets", json, isPrivate: true }, z.object({})),
  };
}

/** With a server, the local database is neither opened nor created. */
export async function openBucketStore(server: URL | undefined): Promise<BucketStore> {
  if (server) return onServer(server);
  const [db, { recordLog }, { changeBucket, listBuckets }, { lookUp }] = await Promise.all([
    import("../open-database").then(({ openDatabase }) => openDatabase()),
    import("@/lib/buckets/record-log"),
    import("@/lib/buckets/buckets"),
    import("@/lib/queries/look-up"),
  ]);
  const lookUpOnce = lookingUpOnce((request, read) => lookUp(db, request, read));
  return {
    record: (request) => recordLog(db, request, lookUpOnce),
    list: (name) => listBuckets(db, name),
    change: (change) => changeBucket(db, change),
  };
}

/** Asks until every bucket has been matched with the latest reports. */
export async function listMatchedBuckets(store: BucketStore, name?: string): Promise<BucketsJson> {
  let found = await store.list(name);
  // While reports keep arriving, the count may never reach zero.
  for (
    let before = Infinity;
    found.unmatched > 0 && found.unmatched < before;
    found = await store.list(name)
  ) {
    progress(`Buckets left to match again: ${(before = found.unmatched)}`);
  }
  if (found.unmatched > 0) warn(`${count(found.unmatched, "bucket")} may not reflect the latest reports.`);
  return found;
}

export const isNew = ({ state }: BucketJson): boolean => state === "new";
