"use client";

import { useRouter } from "next/navigation";
import { useEffect } from "react";

/** Renders the page again at this interval while it is in view, keeping what is typed and unfolded. */
export function KeepFresh({ seconds }: { seconds: number }): null {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => document.hidden || router.refresh(), seconds * 1000);
    return () => clearInterval(timer);
  }, [router, seconds]);
  return null;
}
