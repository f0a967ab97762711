/** A function's `Class::method`, and the namespaces before it. */
export function splitName(name: string): { scope: string; short: string } {
  const parts = name.split("::").filter((part) => !part.includes("anonymous namespace"));
  const isInClass = parts.length > 2 || /^[A-Z]/.test(parts[0] ?? "");
  const short = parts.splice(isInClass ? -2 : -1).join("::");
  return { scope: parts.map((part) => `${part}::`).join(""), short };
}
