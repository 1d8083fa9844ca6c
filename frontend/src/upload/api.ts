/** The server's side of an upload. docs/uploading.md describes the protocol. */

export interface HourProgress {
  run: string;
  agent: string;
  hour: number;
  status: "queued" | "running" | "cancelled" | "imported" | "extended" | "unchanged" | "failed";
  url: string;
  error: string;
  warnings: string[];
  masked: number;
}

export interface RunLink {
  name: string;
  title: string;
  url: string;
}

export interface Progress {
  id: string;
  title: string;
  created_at: string;
  stage: "receiving" | "examining" | "importing" | "done" | "failed" | "cancelled";
  size: number;
  received: number;
  part_size: number;
  missing: { number: number; offset: number }[];
  found: Record<string, number>;
  left_out: { reason: string; count: number; examples: string[] }[];
  errors: string[];
  hours: HourProgress[];
  runs: RunLink[];
  can_retry: boolean;
}

export interface ManagedRun {
  name: string;
  title: string;
  agents: string[];
}

export interface Destination {
  name: string;
  add_to: string;
  agent: string;
}

/** The server did not answer, so the same request may work later. */
export class Unreachable extends Error {
  override message = "The server cannot be reached.";
}

/** What a proxy answers during a restart. */
const SERVER_AWAY = [502, 503, 504];
const STALLED_MS = 300_000;

export async function ask<T>(
  method: string,
  path: string,
  body?: ArrayBuffer | object,
): Promise<T> {
  const lost = (): never => {
    throw new Unreachable();
  };
  const response = await fetch(`/api/v1${path}`, {
    method,
    body: body instanceof ArrayBuffer ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(STALLED_MS),
  }).catch(lost);
  if (SERVER_AWAY.includes(response.status)) lost();
  const text = await response.text().catch(lost);
  if (!response.ok) throw new Error(refusal(response, text));
  return text && JSON.parse(text);
}

function refusal({ headers, status, statusText }: Response, text: string): string {
  const type = headers.get("Content-Type")?.split(";")[0];
  if (type === "text/plain") return text;
  if (type !== "application/json") return `The server answered ${status} ${statusText}.`;
  const { detail } = JSON.parse(text);
  return Array.isArray(detail) ? detail[0].msg : detail;
}
