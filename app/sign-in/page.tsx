import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { GitHubButton } from "@/components/auth/github-button";
import { NarrowPage } from "@/components/auth/narrow-page";
import { RequestForm } from "@/components/auth/request-form";
import { Field, Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { hasGitHubSignIn } from "@/lib/auth/github-sign-in";
import { hasAdmin } from "@/lib/auth/invitations";
import { returnPath } from "@/lib/auth/return-path";
import { currentViewer } from "@/lib/auth/viewer";
import { getDatabase } from "@/lib/db/client";

export const metadata = { title: "Sign in" };

const NOT_INVITED = ["signup_disabled", "email_not_found", "account_not_linked"];

type Props = { searchParams: Promise<{ next?: string; error?: string }> };

export default async function SignInPage({ searchParams }: Props): Promise<ReactNode> {
  const { next, error } = await searchParams;
  const destination = returnPath(next);
  if (await currentViewer()) redirect(destination);
  return (
    <NarrowPage
      title="Sign in"
      intro="Reading needs no account. Maintainers are invited by an admin."
      footnote={
        <>
          Lost your password? An admin can reset it, as can <code>crashdex user reset-password</code>.
        </>
      }
    >
      {!(await hasAdmin(await getDatabase())) && (
        <Notice tone="warn" title="There is no admin yet">
          Open the one-time link that the server printed when it started.
        </Notice>
      )}
      {error && (
        <Notice tone="bad">
          {NOT_INVITED.includes(error)
            ? "None of that GitHub account's verified addresses has been invited."
            : "Signing in with GitHub did not finish. Try again."}
        </Notice>
      )}
      <RequestForm url="/api/auth/sign-in" submit="Sign in" then={destination} isSignIn>
        <Field label="Email">
          <Input name="email" type="email" required autoFocus autoComplete="username" />
        </Field>
        <Field label="Password">
          <Input name="password" type="password" required autoComplete="current-password" />
        </Field>
      </RequestForm>
      {hasGitHubSignIn() && <GitHubButton next={destination} />}
    </NarrowPage>
  );
}
