"use client";

import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Panel } from "@/components/ui/panel";
import { count } from "@/lib/model/count";
import type { Signed } from "@/lib/signature";
import { Backtrace } from "./backtrace";

export function BacktracePanel({ crash }: { crash: Signed }): ReactNode {
  const { frames, entries, signature } = crash;
  if (frames.length + entries.length === 0) return null;
  const isMarked = signature.frames.some(({ role }) => role === "signature");
  return (
    <Panel
      title="Backtrace"
      note={`${count(frames.length, "frame")}${isMarked ? "; the marked ones make the signature" : ""}`}
      actions={<CopyButton text={crash.log} what="backtrace" />}
      flush
    >
      {entries.length > 0 && (
        <ol
          aria-label="Stack dump"
          tabIndex={0}
          className="max-h-44 list-decimal overflow-y-auto border-b py-2 pr-4 pl-14 font-mono text-code -outline-offset-2 marker:text-muted last:border-0"
        >
          {entries.map(({ text }, index) => (
            <li key={index} className="wrap-anywhere">
              {text}
            </li>
          ))}
        </ol>
      )}
      {frames.length > 0 && <Backtrace crash={crash} />}
      {frames.length > 0 && !signature.topFrame && (
        <p className="border-t px-4 py-2 text-xs text-muted">
          None of the compiler’s own functions is named here. With <code>llvm-symbolizer</code> on the path,
          or in <code>LLVM_SYMBOLIZER_PATH</code>, LLVM’s tools print the names.
        </p>
      )}
    </Panel>
  );
}
