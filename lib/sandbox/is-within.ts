import path from "node:path";

/** Whether a path is this folder, or lies under it. Links are not followed. */
export const isWithin = (file: string, folder: string): boolean =>
  path.relative(folder, file).split(path.sep)[0] !== "..";
