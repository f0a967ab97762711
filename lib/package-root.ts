import path from "node:path";

/** This file is one folder deep both as source, in lib/, and bundled, in dist/. */
export const PACKAGE_ROOT = path.resolve(import.meta.dirname, "..");

export const RUNS_FROM_SOURCE = import.meta.filename.endsWith(".ts");
