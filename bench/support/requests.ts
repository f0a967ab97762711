import type { LookupJson } from "@/lib/contract/match";

export const NO_RATE_LIMIT = { CRASHDEX_LOOKUPS_PER_MINUTE: "0", CRASHDEX_LOG_LEVEL: "warn" };

export function postLog(url: string, text: string): Promise<Response> {
  return fetch(`${url}/api/v1/match`, { method: "POST", body: JSON.stringify({ text }) });
}

async function wholeBody(response: Response): Promise<string> {
  const body = await response.text();
  if (!response.ok) throw new Error(`${response.url} answered ${response.status}: ${body.slice(0, 200)}`);
  return body;
}

export async function get(url: string): Promise<string> {
  return wholeBody(await fetch(url));
}

export async function paste(url: string, text: string): Promise<LookupJson> {
  return JSON.parse(await wholeBody(await postLog(url, text))) as LookupJson;
}
