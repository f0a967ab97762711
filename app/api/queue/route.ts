import { cursorSchema, getQueuePage } from "@/lib/queries/queue/get-queue-page";
import { scopeSchema } from "@/lib/queries/queue/scope";
import { guarded } from "@/lib/server/guard";
import { readQuery } from "@/lib/server/input";

export const GET = guarded({ role: "maintainer" }, (request, db) =>
  getQueuePage(db, readQuery(request, scopeSchema), readQuery(request, cursorSchema)),
);
