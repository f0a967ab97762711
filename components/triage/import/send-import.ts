import { sendRequest, type Outcome } from "@/components/auth/send-request";
import type { ImportResult } from "@/lib/triage/import-reports";

export type Import = { name: string; send: () => Promise<Outcome<ImportResult>> };

export function uploadImport(name: string, content: Blob, repo = ""): Import {
  const query = new URLSearchParams({ name, ...(repo && { repo }) });
  return { name, send: () => sendRequest("POST", `/api/import?${query}`, content) };
}

export function issueImport(url: string): Import {
  return { name: url, send: () => sendRequest("POST", "/api/import/issue", { url }) };
}
