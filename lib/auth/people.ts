import { z } from "zod";
import type { Database, Reader, Transaction } from "@/lib/db/client";
import { writeLocked } from "@/lib/db/write-locked";
import { CrashdexError } from "@/lib/model/errors";
import { createInvitation, JOINED } from "./invitations";
import { isFreeName, isPlaceholderName, nameSchema, placeholderName, refuseTakenName } from "./names";
import { ROLES, toViewer, type Role, type Viewer } from "./roles";
import { digestOf } from "./secrets";

export const emailSchema = z
  .string()
  .trim()
  .toLowerCase()
  .pipe(z.email({ pattern: z.regexes.html5Email, error: "expected an email address" }).max(254));
export const roleSchema = z.enum(ROLES);

export async function findPerson(db: Reader, email: string): Promise<Viewer> {
  const user = await db.user.findUnique({ where: { email } });
  if (!user) throw new CrashdexError("not-found", `Nobody has the address ${email}.`);
  return toViewer(user);
}

type Invitee = { email: string; role: Role; name?: string | null };

/** Returns the link at which they choose a password. Sign-in at a provider works for them without it. */
export function invitePerson(db: Database, { email, role, name }: Invitee, baseUrl: string): Promise<string> {
  return writeLocked(db, async (tx) => {
    if (await tx.user.findUnique({ where: { email } })) {
      throw new CrashdexError("conflict", `${email} has been invited already.`);
    }
    if (name) await refuseTakenName(tx, name, email);
    const user = await tx.user.create({
      data: { email, role, name: name ?? (await placeholderName(tx, email)) },
    });
    return createInvitation(tx, user.id, baseUrl);
  });
}

/** Lets in someone from an allowed domain, who needs no invitation unless an admin has removed them. */
export function admitReader(db: Database, email: string, accountId: string): Promise<void> {
  return writeLocked(db, async (tx) => {
    if (await tx.user.count({ where: { email } })) return;
    const digests = [email, accountId].map(digestOf);
    if (await tx.removedPerson.count({ where: { emailDigest: { in: digests } } })) return;
    await tx.user.create({ data: { email, role: "reader", name: await placeholderName(tx, email) } });
  });
}

/** Gives someone who has no name yet the one that they have at a provider, if it is free and is no address. */
export async function nameIfUnnamed(db: Database, email: string, offered: string | undefined): Promise<void> {
  const name = nameSchema.safeParse(offered).data;
  const user = await db.user.findUnique({ where: { email } });
  if (!name || name.includes("@") || !user || !isPlaceholderName(user.name)) return;
  await writeLocked(db, async (tx) => {
    if (await isFreeName(tx, name, email)) await tx.user.updateMany({ where: { email }, data: { name } });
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

/** Their sessions, tokens and links go with them. Their decisions stay, and nobody else gets their name. */
export function removePerson(db: Database, email: string): Promise<void> {
  return writeLocked(db, async (tx) => {
    const person = await findPerson(tx, email);
    await keepAnAdmin(tx, person);
    // Their address at the provider may have changed since they joined, and their id there has not.
    const accounts = await tx.account.findMany({ where: { userId: person.id, providerId: "oidc" } });
    const knownAs = [email, ...accounts.map(({ accountId }) => accountId)];
    await tx.removedPerson.createMany({
      data: knownAs.map((id) => ({ emailDigest: digestOf(id), name: person.name })),
      skipDuplicates: true,
    });
    await tx.user.delete({ where: { email } });
  });
}
