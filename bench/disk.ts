// npx tsx bench/disk.ts: where the disk space of your database goes.
import { createPool } from "@/lib/db/connect";
import { settings } from "@/lib/settings";
import { measureDisk } from "./scale/measure-disk";
import { printFigure } from "./support/measure";

const pool = createPool(settings());
(await measureDisk(pool).finally(() => pool.end())).forEach(printFigure);
