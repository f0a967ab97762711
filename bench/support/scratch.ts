import { createPlace, removePlace, type TestPlace } from "@/lib/db/testing/place";
import { prepareTemplate } from "@/lib/db/testing/template";

/** Runs `work` on an empty database: embedded, or on the PostgreSQL server in TEST_DATABASE_URL. */
export async function withScratchDatabase<T>(work: (place: TestPlace) => Promise<T>): Promise<T> {
  await prepareTemplate();
  const place = await createPlace();
  try {
    return await work(place);
  } finally {
    if (process.env.KEEP_DATABASE) console.log("Kept:", place);
    else await removePlace(place);
  }
}
