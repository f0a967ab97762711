const KEY = "crashdex.build";

/** The log that the remembered version was given for, while this tab lives. */
let givenFor: string | null = null;

// Browsers that block storage throw on any use of it. The version is then asked for again.
export function rememberedBuild(): string {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export function rememberBuild(build: string, log: string): void {
  givenFor = log;
  try {
    localStorage.setItem(KEY, build);
  } catch {
    return;
  }
}

/** Whether this version is left over from another log, and so a weaker claim than the log's own. */
export function isBuildFromEarlier(build: string, log: string): boolean {
  return build === rememberedBuild() && log !== givenFor;
}
