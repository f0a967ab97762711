"use client";

import { useEffect, useState, type ReactNode } from "react";
import { sendRequest } from "@/components/auth/send-request";
import { Field, Input } from "@/components/ui/field";

const TYPING_PAUSE_MS = 250;
const FORMS = "A hash, a commit or pull request URL, #N or D123456.";

type Props = { label: string; name: string; report: string };

/** Shows the commit's subject as soon as a ref is pasted, so that a wrong one is seen before it is saved. */
export function RefField({ label, name, report }: Props): ReactNode {
  const [text, setText] = useState("");
  const [preview, setPreview] = useState({ text: "", words: FORMS });

  useEffect(() => {
    if (!text) return;
    async function describe(): Promise<void> {
      const query = new URLSearchParams({ report, ref: text });
      const outcome = await sendRequest<{ subject: string | null }>("GET", `/api/refs?${query}`);
      const unknown = "Not in the imported history. It will be filled in when it arrives.";
      setPreview({ text, words: outcome.ok ? (outcome.reply.subject ?? unknown) : FORMS });
    }
    const timer = setTimeout(() => void describe(), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, report]);

  return (
    <Field
      label={label}
      hint={<span aria-live="polite">{preview.text === text ? preview.words : FORMS}</span>}
    >
      <Input
        name={name}
        required
        autoComplete="off"
        spellCheck={false}
        className="font-mono"
        onChange={(event) => setText(event.target.value.trim())}
      />
    </Field>
  );
}
