import type { Format } from "./format";
import { issuesJson } from "./json/issues-json";

/** The first that matches reads the file. */
export const FORMATS: Format[] = [issuesJson];
