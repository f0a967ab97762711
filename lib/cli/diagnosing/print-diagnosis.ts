import type { DiagnosisJson } from "@/lib/contract/diagnosis";
import { wordAdvice, wordPlace, wordRun } from "@/lib/wording";
import { print } from "../output";

/** The reason of a match whose reproducer crashes on other releases than this input does. */
const RUNS_DIFFER = /^But (?=its reproducer )/;

function wordReport(name: string, { answer, matches }: DiagnosisJson, hasIndex: boolean): string[] {
  // A case that is a report has that report's key for its name.
  if (answer?.report === name) return answer.lines.slice(1, 2);
  if (!hasIndex) return ["No reports are imported. To look for one: crashdex match LOG --ask OWNER/REPO"];
  const match = matches.find(({ report }) => report === answer?.report);
  if (answer && match && match.verdict !== "related") {
    const opening = match.verdict === "duplicate" ? "This is" : "Probably";
    return [`${opening} ${match.report}: ${match.title.replace(/\s+/g, " ")}`, ...answer.lines.slice(1, 2)];
  }
  const ruledOut = matches.flatMap(({ report, reasons }) =>
    reasons
      .filter((reason) => RUNS_DIFFER.test(reason))
      .map(
        (reason) =>
          `${report} has a similar log, but is probably another bug: ${reason.replace(RUNS_DIFFER, "")}.`,
      ),
  );
  return ["No imported report is known to be this crash.", ...ruledOut.slice(0, 1)];
}

export function printDiagnosis(name: string, diagnosis: DiagnosisJson, hasIndex: boolean): void {
  const { crash, repeated, runs, passAtFault, reduced, notes } = diagnosis;
  const say = (lines: string[]): void => lines.forEach((line) => print(`  ${line}`));
  if (!repeated) {
    print(`${name}: the crash could not be repeated here.`);
    say([...notes, ...wordReport(name, diagnosis, hasIndex)]);
    return print();
  }
  const place = wordPlace(diagnosis, crash.pass ?? crash.topFrame);
  print(`${name}: ${crash.tool} ${repeated.version} crashes${place && ` ${place}`}.`);
  const unclear = runs.filter(({ outcome }) => outcome === "cannot-tell");
  say([
    runs.map(wordRun).join("   "),
    ...wordAdvice(diagnosis, repeated.version),
    ...(passAtFault && passAtFault !== crash.pass ? [`Bisecting the passes points to ${passAtFault}.`] : []),
    ...wordReport(name, diagnosis, hasIndex),
    `Tested with ${repeated.input}.`,
    ...unclear.map(({ version, reason }) => `${version}: ${reason}`),
    ...(reduced
      ? [`Reduced to ${reduced.lines} lines, in ${reduced.files.join(", ")}: ${reduced.command}`]
      : []),
    ...notes,
  ]);
  print();
}
