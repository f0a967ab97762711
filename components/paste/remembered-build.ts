const KEY = "crashdex.build";

// Browsers that block storage throw on any use of it. The version is then asked for again.
export function rememberedBuild(): string {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

export function rememberBuild(build: string): void {
  try {
    localStorage.setItem(KEY, build);
  } catch {
    return;
  }
}
