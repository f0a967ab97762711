import { tiePass } from "@/lib/crash";

/** A log spells a pass as a flag, as a class or as a display name. */
function spelling(pass: string): string {
  if (pass.includes(" ")) return "display name";
  return /^[a-z]/.test(pass) ? "flag" : "class";
}

/** Only like spellings can be told to differ. */
export function areDifferentPasses(a: string | null, b: string | null): boolean {
  return a !== null && b !== null && a !== b && spelling(a) === spelling(b);
}

/** Where one log names a pass's class and the other its flag, that flag: `msan` for MemorySanitizerPass. */
export function sharedPassFlag(a: string | null, b: string | null): string | null {
  if (a === null || b === null) return null;
  const [flag, className] = spelling(a) === "flag" ? [a, b] : [b, a];
  return spelling(flag) === "flag" && spelling(className) === "class" ? tiePass(className, [flag]) : null;
}

/** A pass counts as a flag that was given. One with a display name is in every run of a back end, and does not. */
export function passFlag(pass: string | null): string[] {
  return pass === null || spelling(pass) === "display name" ? [] : [pass];
}
