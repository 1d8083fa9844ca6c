/** Requests to the server, whose refusals become errors that a person can read. */

/** The server did not answer, so the same request may work later. */
export class Unreachable extends Error {
  override message = "The server cannot be reached.";
}

/** It was never there, has been deleted, or is no longer open to this visitor. */
export class NotFound extends Error {}

export const GONE = "It has been deleted, or your link to it no longer works.";

/** For refusals that come without a sentence of their own, as a proxy's do. */
const REASONS: Record<number, string> = {
  401: "You need to sign in first.",
  403: "The server does not allow this. You may need to sign in again.",
  404: GONE,
  413: "This is too large for the server.",
  429: "The server is busy. Try again in a moment.",
};

/** What a proxy answers during a restart. */
const SERVER_AWAY = [502, 503, 504];
const STALLED_MS = 300_000;

export interface Listing<T> {
  items: T[];
  next: string | null;
}

/** `path` is under `/api/v1`. */
export async function ask<T>(
  method: string,
  path: string,
  body?: ArrayBuffer | object,
): Promise<T> {
  const text = await fetchText(`/api/v1${path}`, {
    method,
    body: body instanceof ArrayBuffer ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(STALLED_MS),
  });
  return text && JSON.parse(text);
}

/** Every item of a list, however many pages it has. */
export async function fetchAll<T>(address: string): Promise<T[]> {
  const { items, next } = await fetchJson<Listing<T>>(address);
  return next ? [...items, ...(await fetchAll<T>(next))] : items;
}

export async function fetchJson<T>(address: string, signal?: AbortSignal): Promise<T> {
  return JSON.parse(await fetchText(onThisOrigin(address), { signal }));
}

export async function fetchText(address: string, request?: RequestInit): Promise<string> {
  const lost = (): never => {
    throw new Unreachable();
  };
  const response = await fetch(address, request).catch(lost);
  if (SERVER_AWAY.includes(response.status)) lost();
  const text = await response.text().catch(lost);
  if (response.ok) return text;
  throw new (response.status === 404 ? NotFound : Error)(refusal(response, text));
}

/** The page may only load from its own origin, which need not be the server's public address. */
export function onThisOrigin(address: string): string {
  const { pathname, search } = new URL(address, location.href);
  return pathname + search;
}

function refusal({ headers, status }: Response, text: string): string {
  const type = headers.get("Content-Type")?.split(";")[0];
  if (type === "text/plain") return text;
  const { detail } = type === "application/json" ? JSON.parse(text) : { detail: undefined };
  const given: string | undefined = Array.isArray(detail) ? detail[0].msg : detail;
  return given || (REASONS[status] ?? `Something went wrong on the server (error ${status}).`);
}
