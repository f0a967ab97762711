"use client";

import type { ReactNode } from "react";
import { Field, Input, Textarea } from "@/components/ui/field";
import { Panel } from "@/components/ui/panel";
import { ImportForm } from "./import-form";
import { issueImport, uploadImport } from "./send-import";

const textOf = (fields: FormData, name: string): string => (fields.get(name) as string).trim();

export function ImportPanels({ githubOrigin }: { githubOrigin: string }): ReactNode {
  return (
    <div className="space-y-4">
      <Panel title="From GitHub">
        <ImportForm submit="Import issue" read={(fields) => issueImport(textOf(fields, "url"))}>
          <Field label="Issue URL">
            <Input
              name="url"
              required
              autoComplete="off"
              placeholder={`${githubOrigin}/owner/repo/issues/123`}
            />
          </Field>
        </ImportForm>
      </Panel>
      <Panel title="From files">
        <ImportForm
          submit="Import files"
          showsRepo
          read={(fields) => uploadImport(fields.getAll("files") as File[])}
        >
          <Field
            label="Files"
            hint="Issue JSON, mail archives, saved issue pages, git log text or crash logs; plain or gzipped. Choose an issue’s file and its comments’ file together."
          >
            <input
              name="files"
              type="file"
              multiple
              required
              className="min-w-0 text-muted file:mr-3 file:h-8 file:rounded-md file:border file:border-line-strong file:bg-surface file:px-3 file:text-ink"
            />
          </Field>
        </ImportForm>
      </Panel>
      <Panel title="From the clipboard">
        <ImportForm
          submit="Import text"
          read={(fields) => uploadImport([new File([textOf(fields, "text")], "The text")])}
        >
          <Field
            label="Text"
            hint="An issue page, a mail, or a crash log. It is stored, and anyone can read it."
          >
            <Textarea name="text" required rows={6} spellCheck={false} className="font-mono text-code" />
          </Field>
        </ImportForm>
      </Panel>
    </div>
  );
}
