"use client";

import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Facts } from "@/components/ui/facts";
import { baseName } from "@/lib/model/base-name";
import { count } from "@/lib/model/count";
import type { SourceTree } from "@/lib/reproduce";
import { FilePlace } from "./file-place";
import type { JudgedFrame } from "./fold-frames";
import { FunctionName } from "./function-name";

export function FrameRow({ judged, tree }: { judged: JudgedFrame; tree: SourceTree | null }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { frame, index, role, reason } = judged;
  const { file, line, module, symbol, recursion } = frame;
  const number = frame.number ?? index;
  return (
    <div className="frame" data-role={role}>
      <button
        type="button"
        aria-expanded={isOpen}
        aria-label={`#${number}, details`}
        onClick={() => setOpen(!isOpen)}
      >
        #{number}
      </button>
      <div className="frame-text">
        <span className="frame-name">
          {frame.function ? <FunctionName name={frame.function} /> : <i>no name</i>}
          {role === "signature" && <span className="sr-only"> (in the signature)</span>}
          {frame.inlined && <small>inlined</small>}{" "}
          {recursion && (
            <Badge tone="warn">
              {count(recursion.length, "frame")} repeated {count(recursion.times, "time")}
            </Badge>
          )}
        </span>
        <span className="text-muted">
          {file ? (
            <FilePlace file={file} line={line} tree={tree} />
          ) : (
            !frame.function && module && baseName(module)
          )}
        </span>
      </div>
      {isOpen && (
        <div className="col-start-2 mb-2 font-sans text-xs text-ink">
          <Facts
            facts={{
              Symbol: symbol && <span className="font-mono">{symbol}</span>,
              File: file && <span className="font-mono">{line ? `${file}:${line}` : file}</span>,
              Module: module && <span className="font-mono">{module}</span>,
              Signature: reason,
            }}
          />
        </div>
      )}
    </div>
  );
}
