import fc from "fast-check";
import { expect, test } from "vitest";
import { compareVersions, parseVersion } from "@/lib/compilers";
import type { RunOutcome } from "@/lib/contract/run";
import { advise } from "./advise";
import { bugOf, findingOf } from "./finding";
import type { FixStatus } from "./fix-status";
import { listReleases } from "./list-releases";
import { readBuild } from "./stated-build";
import { change, fixed, known, runs, says, step, words } from "./testing/statuses";

const VERSIONS = ["17.0.6", "18.1.8", "19.1.0", "19.1.7", "20.1.8", "21.1.8", "22.1.0"];
const version = fc.constantFrom(...VERSIONS);
const day = fc
  .date({ min: new Date("2023-01-01"), max: new Date("2026-09-01"), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));
const outcome = fc.constantFrom<RunOutcome>(
  "same-crash",
  "same-crash",
  "no-crash",
  "no-crash",
  "other-crash",
  "cannot-tell",
);

const bugs = fc
  .record({
    outcomes: fc.dictionary(version, outcome),
    run: fc.record({ isClear: fc.boolean(), reportedAssertion: fc.boolean() }),
    statements: fc.array(
      fc.tuple(
        fc.constantFrom("crashes" as const, "works" as const),
        fc.oneof(version, fc.constantFrom("18", "20", "main")),
      ),
      { maxLength: 2 },
    ),
    logged: fc.option(version),
    causedOn: fc.option(day, { freq: 2 }),
    ending: fc.constantFrom("open", "closed", "gone-on-trunk", "fixed", "backported", "written"),
    endedOn: day,
  })
  .map(({ outcomes, run, statements, logged, causedOn, ending, endedOn }): FixStatus => {
    const witness = {
      ...runs(outcomes, run),
      statements: statements.map(([what, name]) => says(what, name)),
      version: logged,
      filedAfter: "2024-01-01",
      causes: causedOn ? [change({ steps: [step(causedOn)] })] : [],
    };
    if (ending === "open" || ending === "closed" || ending === "gone-on-trunk")
      return known({
        ...witness,
        status: ending,
        closedAt: endedOn,
        remark: { status: ending, evidence: words("Gone") },
      });
    const backport = {
      fixes: [],
      ref: "3333cccc",
      state: "landed" as const,
      branch: null,
      release: "19.1.3",
      evidence: words("Picked"),
    };
    const steps = [step(endedOn, ending === "written" ? { isAuthorDate: true } : {})];
    return fixed({ steps, reportedBackports: ending === "backported" ? [backport] : [] }, witness);
  });

const ask = (status: FixStatus, name: string) =>
  findingOf(bugOf(status), { build: readBuild(name)!, family: "llvm", placeIn: () => null });
const order = (a: string, b: string) => compareVersions(parseVersion(a)!, parseVersion(b)!);

test("advice never goes backwards or to a release that crashes, and the strip agrees with each answer", () => {
  let upgrades = 0;
  fc.assert(
    fc.property(bugs, version, (status, name) => {
      const finding = ask(status, name);
      const { upgradeTo, worthTrying, older } = advise(finding);
      const { crashesOn, runs: ran } = status.runs;
      for (const release of [upgradeTo, worthTrying?.release].filter((one) => typeof one === "string")) {
        expect(order(release, name)).toBeGreaterThan(0);
        expect(crashesOn).not.toContain(release);
      }
      if (upgradeTo) {
        upgrades++;
        expect(ask(status, upgradeTo).outcome).toBe("has-fix");
      }
      if (older) {
        expect(order(older, name)).toBeLessThan(0);
        expect(ran).toContainEqual(expect.objectContaining({ version: older, outcome: "no-crash" }));
      }
      if (crashesOn.includes(name)) expect(finding.outcome).not.toBe("has-fix");
      expect(finding.state.need !== null).toBe(finding.state.state === "unknown");

      const cells = listReleases(finding);
      expect(cells.filter(({ isUsers }) => isUsers)).toMatchObject([{ name }]);
      expect(new Set(cells.map((cell) => cell.name)).size).toBe(cells.length);
      for (const cell of cells.filter((one) => VERSIONS.includes(one.name)))
        expect(cell.state.state).toBe(ask(status, cell.name).state.state);
    }),
    { seed: 20, numRuns: 300 },
  );
  expect(upgrades).toBeGreaterThan(20);
});
