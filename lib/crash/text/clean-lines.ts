import { decodeHTMLStrict } from "entities";
import { removeDamage } from "./remove-damage";
import { stripPrefixes } from "./strip-prefixes";

/** The lines as the compiler printed them, however they were copied, and trimmed. */
export function cleanLines(text: string): string[] {
  const lines = removeDamage(decodeHTMLStrict(text)).split("\n");
  return stripPrefixes(lines).map((line) => line.trim());
}
