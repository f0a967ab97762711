import type { ReactNode } from "react";
import { CopyButton } from "./copy-button";

/** Up to this length a line breaks between flags, and not at the hyphens inside one. */
const LONGEST_SPLIT = 1_000;

export function CommandLine({ command, className = "" }: { command: string; className?: string }): ReactNode {
  return (
    <div className={`flex items-start gap-2 rounded-md bg-sunken py-1.5 pr-1.5 pl-3 text-left ${className}`}>
      <pre
        tabIndex={0}
        className="max-h-26 min-w-0 flex-1 overflow-y-auto py-0.5 text-code whitespace-pre-wrap text-ink wrap-anywhere"
      >
        {command.length > LONGEST_SPLIT
          ? command
          : command.split(/(\s+)/).map((word, index) =>
              word.includes("-") ? (
                <span key={index} className="inline-block max-w-full">
                  {word}
                </span>
              ) : (
                word
              ),
            )}
      </pre>
      <CopyButton text={command} what="command" />
    </div>
  );
}
