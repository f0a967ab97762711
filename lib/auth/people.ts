import { z } from "zod";
import type { Database, Reader, Transaction } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { CrashdexError } from "@/lib/model/errors";
import { createInvitation } from "./invitations";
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

type Invitee = { email: string; role: Role; name?: string | null };

/** Returns the link at which they choose a password. GitHub sign-in works for them without it. */
export function invitePerson(db: Database, { email, role, name }: Invitee, baseUrl: string): Promise<string> {
  return writeLocked(db, async (tx) => {
    if (await tx.user.findUnique({ where: { email } })) {
      throw new CrashdexError("conflict", `${email} has been invited already.`);
    }
    const user = await tx.user.create({ data: { email, role, name: name ?? email.replace(/@.*/, "") } });
    return createInvitation(tx, user.id, baseUrl);
  });
}

/** Ends the person's password and sessions now, and returns the link that sets a new one. */
export function resetPassword(db: Database, email: string, baseUrl: string): Promise<string> {
  return writeLocked(db, async (tx) => {
    const { id: userId } = await findPerson(tx, email);
    await tx.account.deleteMany({ where: { userId } });
    await tx.session.deleteMany({ where: { userId } });
    return createInvitation(tx, userId, baseUrl);
  });
}

async function keepAnAdmin(tx: Transaction, person: Viewer): Promise<void> {
  if (person.role !== "admin" || (await tx.user.count({ where: { role: "admin" } })) > 1) return;
  throw new CrashdexError("conflict", `${person.email} is the only admin. Make someone else an admin first.`);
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
