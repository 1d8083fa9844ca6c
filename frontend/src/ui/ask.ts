/** Requests to the server's API, whose refusals become errors that a person can read. */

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
