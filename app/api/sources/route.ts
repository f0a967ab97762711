import { guarded } from "@/lib/server/guard";
import { readJson } from "@/lib/server/input";
import { addSource } from "@/lib/sync/add-source";
import { removeSource } from "@/lib/sync/remove-source";
import { requestSync } from "@/lib/sync/request-sync";
import { sourceFormSchema, sourceIdSchema } from "@/lib/triage/source-form";

export const POST = guarded({ role: "admin" }, async (request, db) => {
  const { sources, notes } = await addSource(db, await readJson(request, sourceFormSchema));
  for (const { id } of sources) await requestSync(db, id);
  return { notes };
});

export const DELETE = guarded({ role: "admin" }, async (request, db) => {
  await removeSource(db, (await readJson(request, sourceIdSchema)).id);
  return {};
});
