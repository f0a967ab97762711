import { expect, test } from "vitest";
import { findInvitation } from "@/lib/auth/invitations";
import { tokenOf } from "@/lib/auth/testing/client";
import { useCli } from "./testing/run-cli";

const { db, run } = useCli();

test("invites, resets, promotes, lists and removes", async () => {
  const env = { CRASHDEX_URL: "https://crashes.example.org" };
  const invited = (await run(["user", "invite", "Triager@example.org"], { env })).stdout.trim();
  expect(invited).toMatch("https://crashes.example.org/welcome?token=");
  const reset = (await run(["user", "reset-password", "triager@example.org"])).stdout.trim();
  expect(await findInvitation(db, tokenOf(invited) ?? "")).toBeNull();
  expect(await findInvitation(db, tokenOf(reset) ?? "")).toMatchObject({ user: { role: "maintainer" } });

  await run(["user", "role", "triager@example.org", "admin"]);
  expect(JSON.parse((await run(["user", "list", "--json"])).stdout)).toEqual({
    people: [{ name: "triager", email: "triager@example.org", role: "admin", signsInWith: [] }],
  });
  expect(await run(["user", "remove", "triager@example.org"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("only admin"),
  });
});

test("a malformed address is wrong usage", async () => {
  expect(await run(["user", "invite", "triager"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("email address"),
  });
});
