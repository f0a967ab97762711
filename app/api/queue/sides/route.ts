import { guarded } from "@/lib/auth/guard";
import { readQuery } from "@/lib/http/input";
import { getSides, sidesRequestSchema } from "@/lib/queries/queue/get-sides";

export const GET = guarded({ role: "maintainer" }, (request, db) =>
  getSides(db, readQuery(request, sidesRequestSchema)),
);
