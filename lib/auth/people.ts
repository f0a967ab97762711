import { z } from "zod";
import type { Database, Reader, Transaction } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { CrashdexError } from "@/lib/model/errors";
import { createInvitation, JOINED } from "./invitations";
import { ROLES, toViewer, type Role, type Viewer } from "./roles";

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.email({ pattern: z.regexes.html5Email, error: "expected an email address" }).max(254));
export const nameSchema = z
  .string()
  .trim()
  .min(1)
  .max(80)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, "a name has no control characters");
export const roleSchema = z.enum(ROLES);

export async function findPerson(db: Reader, email: string): Promise<Viewer> {
  const user = await db.user.findUnique({ where: { email } });
  if (!user) throw new CrashdexError("not-found", `Nobody has the address ${email}.`);
  return toViewer(user);
}

/** Follows the system's user name in the decisions of `crashdex fix`. */
export const COMMAND_LINE_SUFFIX = "(command line)";

/** Two names that read the same are one, whatever their capitals, spaces and invisible characters. */
function nameAsRead(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .toLowerCase();
}

async function takenNames(tx: Transaction): Promise<Set<string>> {
  return new Set((await tx.user.findMany({ select: { name: true } })).map(({ name }) => nameAsRead(name)));
}

/** A decision shows only its maker's name, so no two people may take the same. Older duplicates keep theirs. */
export async function refuseTakenName(tx: Transaction, name: string, currentName = ""): Promise<void> {
  const read = nameAsRead(name);
  if (!read) throw new CrashdexError("invalid-input", "A name needs a visible character.");
  if (read === nameAsRead(currentName)) return;
  if ((await takenNames(tx)).has(read) || read.endsWith(nameAsRead(COMMAND_LINE_SUFFIX)))
    throw new CrashdexError("conflict", `The name "${name}" is taken. Choose another.`);
}

/** The start of their address, numbered if need be. They can change it when they choose a password. */
async function freeName(tx: Transaction, email: string): Promise<string> {
  const [taken, start] = [await takenNames(tx), email.replace(/@.*/, "")];
  let name = start;
  for (let number = 2; taken.has(nameAsRead(name)); number++) name = `${start} ${number}`;
  return name;
}

type Invitee = { email: string; role: Role; name?: string | null };

/** Returns the link at which they choose a password. GitHub sign-in works for them without it. */
export function invitePerson(db: Database, { email, role, name }: Invitee, baseUrl: string): Promise<string> {
  return writeLocked(db, async (tx) => {
    if (await tx.user.findUnique({ where: { email } })) {
      throw new CrashdexError("conflict", `${email} has been invited already.`);
    }
    if (name) await refuseTakenName(tx, name);
    const user = await tx.user.create({ data: { email, role, name: name ?? (await freeName(tx, email)) } });
    return createInvitation(tx, user.id, baseUrl);
  });
}

/** Ends the person's password, sessions and API tokens now, and returns the link that sets a new one. */
export function resetPassword(db: Database, email: string, baseUrl: string): Promise<string> {
  return writeLocked(db, async (tx) => {
    const { id: userId } = await findPerson(tx, email);
    await tx.account.deleteMany({ where: { userId } });
    await tx.session.deleteMany({ where: { userId } });
    await tx.apiToken.deleteMany({ where: { userId } });
    return createInvitation(tx, userId, baseUrl);
  });
}

/** An admin who has joined may leave only to another who has: an invitation may never be taken up. */
async function keepAnAdmin(tx: Transaction, { id, email, role }: Viewer): Promise<void> {
  if (role !== "admin") return;
  const hasJoined = (await tx.user.count({ where: { id, ...JOINED } })) > 0;
  if (await tx.user.count({ where: { role, id: { not: id }, ...(hasJoined && JOINED) } })) return;
  throw new CrashdexError(
    "conflict",
    `${email} is the only admin${hasJoined ? " who has joined" : ""}. Make someone else an admin first, and have them sign in.`,
  );
}

export function setRole(db: Database, email: string, role: Role): Promise<void> {
  return writeLocked(db, async (tx) => {
    const person = await findPerson(tx, email);
    if (role !== "admin") await keepAnAdmin(tx, person);
    await tx.user.update({ where: { email }, data: { role } });
  });
}

/** Their sessions, tokens and links go with them. Their decisions stay. */
export function removePerson(db: Database, email: string): Promise<void> {
  return writeLocked(db, async (tx) => {
    await keepAnAdmin(tx, await findPerson(tx, email));
    await tx.user.delete({ where: { email } });
  });
}
