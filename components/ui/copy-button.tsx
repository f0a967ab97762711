"use client";

import { useEffect, useState, type ReactNode } from "react";
import { Button } from "./button";

const SHOWN_FOR_MS = 1_500;

type Props = {
  text: string;
  /** What is copied, for screen readers: "command". */
  what: string;
  children?: ReactNode;
};

export function CopyButton({ text, what, children = "Copy" }: Props): ReactNode {
  const [outcome, setOutcome] = useState<string | null>(null);

  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(null), SHOWN_FOR_MS);
    return () => clearTimeout(timer);
  }, [outcome]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied");
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP, localhost aside.
      setOutcome(window.isSecureContext ? "Copying is blocked" : "Copying needs HTTPS");
    }
  }

  return (
    <Button size="small" onClick={() => void copy()}>
      <span aria-live="polite">{outcome ?? children}</span>
      <span className="sr-only"> {what}</span>
    </Button>
  );
}
