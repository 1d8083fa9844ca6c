/** Every request goes through here, so that refusals become errors that a person can read. */

/** The server did not answer, so the same request may work later. */
export class Unreachable extends Error {
  override message = "The server cannot be reached.";
}

/** It was never there, has been deleted, or is no longer open to this visitor. */
export class NotFound extends Error {}

/** It has been changed elsewhere since it was loaded. */
export class Conflict extends Error {}

/** The request itself is wrong, so sending it again will not help. `body` is the answer's JSON. */
export class Invalid extends Error {
  constructor(
    message: string,
    readonly body: object,
  ) {
    super(message);
  }
}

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

/** Resolves once the whole body has arrived. */
export async function request(address: string | Request): Promise<Response> {
  const lost = (): never => {
    throw new Unreachable();
  };
  const response = await fetch(address).catch(lost);
  if (SERVER_AWAY.includes(response.status)) lost();
  const body = await response.arrayBuffer().catch(lost);
  if (response.ok) return new Response(body.byteLength ? body : null, response);
  const { detail, sent } = refusal(response, new TextDecoder().decode(body));
  if (response.status === 400) throw new Invalid(detail, sent);
  if (response.status === 409) throw new Conflict(detail);
  throw response.status === 404 ? new NotFound(detail) : new Error(detail);
}

export async function fetchJson<T>(address: string): Promise<T> {
  return (await request(address)).json();
}

export async function fetchText(address: string): Promise<string> {
  return (await request(address)).text();
}

function refusal({ headers, status }: Response, text: string): { detail: string; sent: object } {
  const type = headers.get("Content-Type")?.split(";")[0];
  if (type === "text/plain") return { detail: text, sent: {} };
  const sent = type === "application/json" ? JSON.parse(text) : {};
  const given: string | undefined = Array.isArray(sent.detail) ? sent.detail[0].msg : sent.detail;
  const usual = REASONS[status] ?? `Something went wrong on the server (error ${status}).`;
  return { detail: given || usual, sent };
}
