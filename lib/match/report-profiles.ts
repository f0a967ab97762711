import type { Crash } from "@/lib/crash";
import { profileOf, titleProfileOf, type Profile } from "./profile";

type Report = { title: string | null; crashes: Crash[]; command: string | null };

/** What a report can be found by. `position` is the crash's index, or null where only the title speaks. */
export function reportProfiles({
  title,
  crashes,
  command,
}: Report): { position: number | null; profile: Profile }[] {
  if (crashes.length > 0)
    return crashes.map((crash, position) => ({ position, profile: profileOf(crash, title) }));
  const profile = titleProfileOf(title, command);
  return profile ? [{ position: null, profile }] : [];
}
