import { existsSync, readdirSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { compareVersionNames, diagnosingOf } from "@/lib/compilers";
import { messageOf } from "@/lib/model/errors";
import {
  type Distrust,
  inspectToolchain,
  registeredToolchains,
  type Sandbox,
  type Toolchain,
} from "@/lib/sandbox";

export type ToolchainSearch = {
  sandbox: Sandbox;
  dataFolder: string;
  searchPath: string;
  /** Called for a toolchain that the user registered, and that does not work. */
  onBroken(problem: string): void;
};

export const byVersion = (a: Toolchain, b: Toolchain): number => compareVersionNames(a.version, b.version);

function filesIn(folder: string, name: RegExp): string[] {
  try {
    return readdirSync(folder).flatMap((file) => (name.test(file) ? path.resolve(folder, file) : []));
  } catch {
    // A PATH may name a folder that is gone.
    return [];
  }
}

/** `clang` and `clang-19` on the PATH, and the releases that a distribution installs side by side. */
function installedPlaces(tool: string, searchPath: string): string[] {
  const { systemFolders } = diagnosingOf(tool) ?? {};
  const named = new RegExp(String.raw`^${tool}(?:-[\d.]+)?$`);
  const places = [
    ...searchPath
      .split(path.delimiter)
      .flatMap((folder) => (path.isAbsolute(folder) ? filesIn(folder, named) : [])),
    ...(systemFolders ? filesIn(systemFolders.parent, systemFolders.name) : []).map((folder) =>
      path.join(folder, "bin", tool),
    ),
  ].filter((place) => existsSync(place));
  return [...new Map(places.toReversed().map((place) => [realpathSync(place), place])).values()].reverse();
}

/** The toolchains of this machine. Each is inspected once, however many crashes ask for it. */
export class Toolchains {
  private readonly inspected = new Map<string, Promise<Toolchain | null>>();

  constructor(private readonly search: ToolchainSearch) {}

  private inspect(
    place: string,
    tool: string,
    { name, distrust }: { name?: string; distrust?: Distrust } = {},
  ): Promise<Toolchain | null> {
    const key = JSON.stringify([place, distrust !== undefined]);
    const found =
      this.inspected.get(key) ??
      inspectToolchain(place, name, { distrust, tool }).catch((error: unknown) => {
        if (name) this.search.onBroken(`${name}: ${messageOf(error)}`);
        return null;
      });
    this.inspected.set(key, found);
    return found;
  }

  /** The compiler at this path. A log may name a stranger's program, so that is started only in the sandbox. */
  async at(program: string, tool: string, isTrusted: boolean): Promise<Toolchain | null> {
    if (!path.isAbsolute(program) || !existsSync(program)) return null;
    const { sandbox, dataFolder } = this.search;
    const distrust = isTrusted ? undefined : { sandbox, privateFolders: [homedir(), dataFolder] };
    return this.inspect(program, tool, { distrust });
  }

  /** Those that have all of `tools`, oldest first. Of several builds of one version, `own` or the first counts. */
  async having(tools: string[], own: Toolchain | null): Promise<Toolchain[]> {
    const { dataFolder, searchPath } = this.search;
    const [first = ""] = tools;
    const found = await Promise.all([
      ...registeredToolchains(dataFolder).map(({ folder, name }) => this.inspect(folder, first, { name })),
      ...installedPlaces(first, searchPath).map((place) => this.inspect(place, first)),
    ]);
    const fitting = [own, ...found].flatMap((one) =>
      one && tools.every((tool) => tool in one.programs) ? one : [],
    );
    const isSameRelease = (a: Toolchain, b: Toolchain): boolean =>
      a.version === b.version && a.hasAssertions === b.hasAssertions && a.target === b.target;
    return fitting
      .filter((one, index) => fitting.findIndex((other) => isSameRelease(one, other)) === index)
      .sort(byVersion);
  }
}
