"use client";

import { usePathname, useRouter, useSearchParams } from "next/navigation";
import { useId, useRef, useState, type KeyboardEvent, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { handOverPaste } from "@/components/paste/hand-over";
import { Input } from "@/components/ui/field";
import type { Completion, View } from "@/lib/search";
import { isLog, readTyping, viewPath } from "@/lib/search/browser";
import { CompletionList } from "./completion-list";
import { useCompletions } from "./use-completions";
import { useSlashKey } from "./use-slash-key";

/** The list that the box searches, and what of its view a new search keeps. */
function useList(): { page: string; view: View; address: string } {
  const path = usePathname();
  const parameters = useSearchParams();
  const page = path === "/groups" ? path : "/reports";
  const { q, show, sort, order, columns } = path === page ? Object.fromEntries(parameters) : ({} as View);
  return { page, view: { q, show, sort, order, columns }, address: `${path}?${q}` };
}

export function SearchBox(): ReactNode {
  const router = useRouter();
  const { page, view, address } = useList();
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  // What is typed belongs to the address it was typed at. `caret` is null while the completions are closed.
  const [draft, setDraft] = useState<{ address: string; text: string; caret: number | null }>();
  const [active, setActive] = useState(-1);
  if (draft && draft.address !== address) setDraft(undefined);
  const { text, caret } = draft ?? { text: view.q ?? "", caret: null };
  const typing = caret === null ? null : readTyping(text.slice(0, caret));
  const completions = useCompletions(typing);
  useSlashKey(input);

  function edit(newText: string, newCaret: number | null): void {
    setDraft({ address, text: newText, caret: newCaret });
    setActive(-1);
  }

  function pick(completion: Completion): void {
    const before = text.slice(0, typing?.start) + completion.text;
    const after = text.slice(caret ?? text.length).replace(/^\S* ?/, "");
    flushSync(() => edit(before + after, before.length));
    input.current?.setSelectionRange(before.length, before.length);
  }

  function lookUp(log: string): void {
    edit("", null);
    handOverPaste(log);
    router.push("/");
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const chosen = completions[active];
    if (event.nativeEvent.isComposing) return;
    if (step && caret === null) edit(text, event.currentTarget.selectionStart);
    else if (step) setActive(((active + 1 + step + completions.length + 1) % (completions.length + 1)) - 1);
    else if (chosen && (event.key === "Enter" || event.key === "Tab")) pick(chosen);
    else if (event.key === "Escape") edit(text, null);
    else return;
    event.preventDefault();
  }

  return (
    <form
      role="search"
      action={page}
      className="relative"
      onSubmit={(event) => {
        event.preventDefault();
        // From the input itself, which also has what was typed before the page's script ran.
        const typed = input.current?.value ?? text;
        if (isLog(typed)) return lookUp(typed);
        edit(typed, null);
        router.push(viewPath(page, view, { q: typed.trim() }));
      }}
    >
      <Input
        ref={input}
        name="q"
        role="combobox"
        aria-label={page === "/groups" ? "Search groups" : "Search reports"}
        aria-autocomplete="list"
        aria-controls={listId}
        aria-expanded={completions.length > 0}
        aria-activedescendant={completions[active] && `${listId}-${active}`}
        aria-keyshortcuts="/"
        placeholder={page === "/groups" ? "Search groups" : "Search, or paste a backtrace"}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        enterKeyHint="search"
        className="peer w-full sm:pr-8"
        value={text}
        onChange={({ target }) => edit(target.value, target.selectionStart)}
        onClick={({ currentTarget: { value } }) => edit(value, value ? null : 0)}
        onBlur={({ target }) => edit(target.value, null)}
        onKeyDown={onKeyDown}
        onPaste={(event) => {
          const pasted = event.clipboardData.getData("text");
          if (!isLog(pasted)) return;
          event.preventDefault();
          lookUp(pasted);
        }}
      />
      <kbd
        aria-hidden
        className="pointer-events-none absolute top-1.5 right-2 peer-focus:hidden max-sm:hidden"
      >
        /
      </kbd>
      <CompletionList id={listId} completions={completions} active={active} onPick={pick} />
    </form>
  );
}
