import type { Format } from "./format";
import { issuesJson } from "./json/issues-json";
import { llvmBugsCopy, mbox, pipermailPage, singleMail } from "./mail/formats";

/** The first that matches reads the file. */
export const FORMATS: Format[] = [issuesJson, mbox, singleMail, pipermailPage, llvmBugsCopy];
