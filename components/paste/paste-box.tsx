"use client";

import { useCallback, useEffect, useRef, type ReactNode } from "react";
import { useHydrated } from "@/components/auth/use-hydrated";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/skeleton";
import { LIMITS } from "@/lib/model/limits";
import { receivePastes } from "./hand-over";
import { LogFileButton, readLogFile } from "./log-file";
import { PasteResult } from "./paste-result";
import { rememberBuild, rememberedBuild } from "./remembered-build";
import { TOO_LARGE, useLookup } from "./use-lookup";

type Props = {
  /** A log to try, when the examples that it matches are loaded. */
  example: string | null;
  canSave: boolean;
  /** Shown until there is a result. */
  children: ReactNode;
};

export function PasteBox({ example, canSave, children }: Props): ReactNode {
  const { lookup, lookUp, show } = useLookup();
  const log = useRef<HTMLTextAreaElement>(null);
  const build = useRef<HTMLInputElement>(null);
  const isReady = useHydrated();

  const submit = useCallback(
    (change: { text?: string; build?: string } = {}) => {
      if (!log.current || !build.current) return;
      if (change.text !== undefined) log.current.value = change.text;
      if (change.build !== undefined) build.current.value = change.build;
      log.current.scrollTo(0, 0);
      const stated = build.current.value.trim();
      const isBuildRemembered = change.build === undefined && stated === rememberedBuild();
      rememberBuild(stated);
      lookUp({ text: log.current.value, build: stated, isBuildRemembered });
    },
    [lookUp],
  );

  useEffect(() => {
    if (build.current) build.current.value ||= rememberedBuild();
    return receivePastes((text) => submit({ text }));
  }, [submit]);

  const shownText = lookup.state === "done" ? lookup.query.text : "";
  useEffect(() => {
    if (log.current) log.current.value ||= shownText;
  }, [shownText]);

  function open(file: File): void {
    if (file.size > LIMITS.pasteBytes) return show({ state: "failed", message: TOO_LARGE });
    readLogFile(file).then(
      (text) => submit({ text }),
      () => show({ state: "failed", message: `${file.name} could not be read.` }),
    );
  }

  function clear(): void {
    if (log.current) log.current.value = "";
    log.current?.focus();
    show({ state: "idle" });
  }

  return (
    <div className="space-y-4">
      <form
        className="rounded-lg border border-line-strong bg-surface has-[textarea:focus]:border-accent has-[textarea:focus]:ring-1 has-[textarea:focus]:ring-accent"
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <textarea
          ref={log}
          aria-label="Crash log"
          placeholder="Paste the compiler’s output, or drop a log file here. An assertion line or a few frames will do."
          spellCheck={false}
          autoComplete="off"
          rows={lookup.state === "done" || lookup.state === "pending" ? 3 : 9}
          className="block w-full resize-y px-4 pt-3 pb-0.5 font-mono text-code whitespace-pre outline-none placeholder:font-sans placeholder:text-sm placeholder:whitespace-normal placeholder:text-muted"
          onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit()}
          // The box takes the pasted text only after this event.
          onPaste={() => setTimeout(submit)}
          onDragOver={(event) => event.dataTransfer.types.includes("Files") && event.preventDefault()}
          onDrop={(event) => {
            const [file] = event.dataTransfer.files;
            if (!file) return;
            event.preventDefault();
            open(file);
          }}
        />
        <div className="flex flex-wrap items-center gap-2 border-t px-3 py-2">
          <Button type="submit" variant="primary" disabled={!isReady}>
            Find matches
          </Button>
          <LogFileButton onOpen={open} />
          {lookup.state === "idle" && example && (
            <Button variant="quiet" disabled={!isReady} onClick={() => submit({ text: example })}>
              Try an example
            </Button>
          )}
          {lookup.state !== "idle" && (
            <Button variant="quiet" onClick={clear}>
              Clear
            </Button>
          )}
          <label className="flex min-w-0 items-center gap-2 whitespace-nowrap text-muted sm:ml-auto">
            Your version
            <Input
              ref={build}
              placeholder="19.1.7 or a commit"
              maxLength={200}
              spellCheck={false}
              className="w-44"
            />
          </label>
        </div>
      </form>
      <p role="status" className="sr-only">
        {lookup.state === "done" && "The result is below."}
      </p>
      {lookup.state === "pending" && <Skeleton label="Reading the log and looking for matches…" />}
      {lookup.state === "failed" && <Notice tone="bad" title={lookup.message} />}
      {lookup.state === "done" && (
        <PasteResult {...lookup} canSave={canSave} onBuild={(stated) => submit({ build: stated })} />
      )}
      {(lookup.state === "idle" || lookup.state === "failed") && children}
    </div>
  );
}
