export const ROLES = ["maintainer", "admin"] as const;
export type Role = (typeof ROLES)[number];

export const PASSWORD_LENGTH = { min: 10, max: 128 };

/** Someone who is signed in. Everyone else is `null`, and only reads. */
export type Viewer = { id: string; name: string; email: string; role: Role };

export function toViewer({ id, name, email, role }: Omit<Viewer, "role"> & { role: string }): Viewer {
  return { id, name, email, role: role === "admin" ? "admin" : "maintainer" };
}
