const PLACEHOLDER = "http://crashdex.invalid";

/** Where to go after signing in. It comes from the address bar, so it is held to this site. */
export function returnPath(next: unknown): string {
  const url = typeof next === "string" ? URL.parse(next, PLACEHOLDER) : null;
  return url?.origin === PLACEHOLDER && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}

export function signInPath(next: unknown): string {
  const path = returnPath(next);
  return path === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next: path })}`;
}
