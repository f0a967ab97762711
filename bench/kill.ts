// npx tsx bench/kill.ts [ROUNDS [SEED]]: kill -9 of the importer, the server and the database in turn.
import { killRounds } from "./faults/kill-rounds";

const [rounds = 21, seed = 1] = process.argv.slice(2).map(Number);

await killRounds({ rounds, seed, reportsARound: 300, say: console.log });
console.log(
  `ok    ${rounds} kills: nothing acknowledged lost, nothing half stored, and the end is an undisturbed run's.`,
);
