import type { ReactNode } from "react";
import { ASK_FOR_REPO } from "@/lib/model/errors";
import type { Failure } from "./send-request";
import { SignInLink } from "./sign-in-link";

/** A message with a form's field named in place of the command line's flag. */
export function forForm(message: string): string {
  return message.replace(ASK_FOR_REPO, "Fill in Repository, and try again.");
}

/** Why a request failed. Signing in again opens a new tab, so that what was typed here is kept. */
export function FailureText({ failure }: { failure: Failure }): ReactNode {
  if (failure.code !== "unauthenticated") return forForm(failure.message);
  return (
    <>
      Your session has ended.{" "}
      <SignInLink target="_blank" className="link">
        Sign in
      </SignInLink>{" "}
      (in a new tab), then try again here.
    </>
  );
}
