import type { Flag } from "@/lib/contract/filter-names";
import type { Frame, Pipeline, Reproducer } from "@/lib/crash";
import { baseName } from "@/lib/model/base-name";
import { projectOf } from "@/lib/model/keys";
import type { Thread } from "@/lib/model/thread";
import type { Signed } from "@/lib/signature";
import type { ValueFilter } from "./filters";
import { runningPassNames } from "./pass-names";
import { languageKey, scopesOf } from "./terms";

/** What an entry is built from. */
export type Searchable = {
  thread: Thread;
  /** Null unless the thread says that the crash is a regression. */
  regression: { firstBad: { value: string } | null } | null;
  crashes: Signed[];
  reproducers: Reproducer[];
  pipelines: Pipeline[];
};

export function meaningfulFrames({ frames, signature }: Signed): Frame[] {
  return frames.filter((_, index) => signature.frames[index]?.role !== "noise");
}

export type FilterValue = { name: ValueFilter; value: string };

type Stated = Partial<Record<ValueFilter, (string | null | undefined)[]>>;

// "regression", "regression:19", "regression-from-stable-to-beta"
const REGRESSION_LABEL = /^regression\b\D{0,3}(\d[\d.]*)?/i;

function listValues(stated: Stated): FilterValue[] {
  return Object.entries(stated).flatMap(([name, values]) =>
    [...new Set(values)].flatMap((value) => (value?.trim() ? { name: name as ValueFilter, value } : [])),
  );
}

export function flagValues(flags: Partial<Record<Flag, boolean>>): FilterValue[] {
  return Object.entries(flags).flatMap(([flag, holds]) => {
    const [name, value = ""] = flag.split(":");
    return holds ? { name: name === "is" ? "is" : "has", value } : [];
  });
}

/** The class or namespace of a function, so that `frame:DSEPass` finds its methods. */
function ownerOf(name: string): string | null {
  return scopesOf(name).length > 1 ? name.slice(0, name.lastIndexOf("::")) : null;
}

function crashValues(crash: Signed): FilterValue[] {
  const [top] = meaningfulFrames(crash);
  const functions = [
    crash.signature.topFrame,
    crash.location?.function,
    ...crash.frames.map((f) => f.function),
  ];
  const names = [...new Set(functions)].flatMap((name) => name ?? []);
  const files = [crash.location?.file, ...crash.frames.map((frame) => frame.file)];
  return listValues({
    kind: [crash.kind],
    tool: [crash.tool],
    toppass: [crash.pass],
    version: [crash.build.version],
    target: [crash.architecture, crash.target, ...(crash.target?.split("-") ?? [])],
    topframe: [crash.signature.topFrame, top?.function],
    topfile: [topFileOf(crash)],
    file: files.map((file) => file && baseName(file)),
    frame: [...names, ...names.map(ownerOf)],
  });
}

/** A header that an assertion names, such as Casting.h, says nothing of whose bug it is. */
function topFileOf(crash: Signed): string | null {
  const stated = crash.location?.file;
  const file =
    meaningfulFrames(crash)[0]?.file ?? (stated && !/\.(?:h|hpp|inc|def)$/.test(stated) ? stated : null);
  return file && baseName(file);
}

function regressionValues({ thread, regression: stated }: Searchable): FilterValue[] {
  const labels = (thread.labels ?? [])
    .map((label) => REGRESSION_LABEL.exec(label))
    .filter((match) => match !== null);
  return [
    ...listValues({ regression: [...labels.map((match) => match[1]), stated?.firstBad?.value] }),
    ...flagValues({ "is:regression": labels.length > 0 || stated !== null }),
  ];
}

const languagesOf = ({ reproducers }: Searchable): string[] =>
  reproducers.flatMap(({ files }) => files.map((file) => languageKey(file.language)));

/** Every `name:value` that finds the report. */
export function filterValuesOf(report: Searchable): FilterValue[] {
  const { thread, crashes, reproducers, pipelines } = report;
  return [
    ...listValues({ is: [thread.state], project: [projectOf(thread.key)], lang: languagesOf(report) }),
    ...flagValues({
      "has:crash": crashes.length > 0,
      "has:backtrace": crashes.some((crash) => crash.frames.length > 0),
      "has:reproducer": reproducers.length > 0,
      "has:pipeline": pipelines.length > 0,
      "has:label": (thread.labels ?? []).length > 0,
      "has:date": thread.createdAt !== null,
    }),
    ...regressionValues(report),
    ...listValues({
      label: thread.labels ?? [],
      author: [thread.posts[0]?.author],
      pass: runningPassNames(crashes, pipelines),
    }),
    ...crashes.flatMap(crashValues),
  ];
}

/** The values that facets count: each is one of `filterValuesOf`, so a count is what its link finds. */
export function facetValuesOf(report: Searchable): FilterValue[] {
  const { thread, crashes } = report;
  return listValues({
    is: [thread.state],
    project: [projectOf(thread.key)],
    label: thread.labels ?? [],
    lang: languagesOf(report),
    kind: crashes.map((crash) => crash.kind),
    tool: crashes.map((crash) => crash.tool),
    toppass: crashes.map((crash) => crash.pass),
    target: crashes.map((crash) => crash.architecture),
    version: crashes.map((crash) => crash.build.version?.match(/^(?:[01]\.\d+|\d+)/)?.[0]),
    topfile: crashes.map(topFileOf),
  });
}
