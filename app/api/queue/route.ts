import { guarded } from "@/lib/auth/guard";
import { readQuery } from "@/lib/http/input";
import { cursorSchema, getQueuePage } from "@/lib/queries/queue/get-queue-page";
import { scopeSchema } from "@/lib/queries/queue/scope";

export const GET = guarded({ role: "maintainer" }, (request, db) =>
  getQueuePage(db, readQuery(request, scopeSchema), readQuery(request, cursorSchema)),
);
