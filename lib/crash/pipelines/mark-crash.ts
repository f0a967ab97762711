import type { Crash, Pass } from "../types";
import { leavesOf, newPass } from "./parse-pipeline";
import { isManager, passClasses } from "./running-passes";
import { tiePass } from "./tie-pass";

/** The pass of the command that was running, where there is no doubt. */
function findCrashed(leaves: Pass[], crash: Crash): Pass | undefined {
  const names = leaves.map(({ name }) => name);
  // A pass may run a pipeline of its own, so the command's pass is the outermost.
  const classes = passClasses(crash.frames).filter((name) => !isManager(name));
  const running = [...classes.toReversed(), ...(crash.pass ? [crash.pass] : [])];
  const name =
    names.find((own) => own === crash.pass) ?? running.map((own) => tiePass(own, names)).find(Boolean);
  const named = leaves.filter((pass) => pass.name === name);
  if (named.length > 0) return named.length === 1 ? named[0] : undefined;
  // The verifier and the printer run although no command names them.
  const isAskedFor = running.length > 0 && !running.some((own) => /verif|print|writer/i.test(own));
  return leaves.length === 1 && isAskedFor ? leaves[0] : undefined;
}

export function markCrash(passes: Pass[], crash: Crash): void {
  const crashed = findCrashed(leavesOf(passes), crash);
  if (crashed) crashed.crashed = true;
}

const DEEPEST_MANAGERS = 12;

/** A driver's command names only a level, such as `-O3`. The frames show the managers on the way to the pass. */
export function passesUnderLevel(words: string[], crash: Crash): Pass[] {
  const level = words.findLast((word) => /^-O(?:[0-4szg]|fast)?$/.test(word));
  if (!level || !crash.pass) return [];
  const managers = passClasses(crash.frames).filter(
    (name) => isManager(name) && !/PassManager|^MachineFunctionPass$|ISelLegacy/.test(name),
  );
  const innermost: Pass = { ...newPass(crash.pass), crashed: true };
  return [
    [...managers.slice(0, DEEPEST_MANAGERS), level].reduce(
      (child, name) => ({ ...newPass(name), children: [child] }),
      innermost,
    ),
  ];
}
