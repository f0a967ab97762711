import { getSides, sidesRequestSchema } from "@/lib/queries/queue/get-sides";
import { guarded } from "@/lib/server/guard";
import { readQuery } from "@/lib/server/input";

export const GET = guarded({ role: "maintainer" }, (request, db) =>
  getSides(db, readQuery(request, sidesRequestSchema)),
);
