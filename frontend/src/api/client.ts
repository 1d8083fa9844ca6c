/** Typed calls to the HTTP API. */

import createClient, { type MaybeOptionalInit } from "openapi-fetch";
import { fetchJson, request } from "./http";
import type { paths } from "./schema";
import { fillRoute, onThisOrigin } from "./urls";

const STALLED_MS = 300_000;

const client = createClient<paths>({
  fetch: (prepared) => request(prepared),
  pathSerializer: fillRoute,
  bodySerializer: (body: unknown) => (body instanceof ArrayBuffer ? body : JSON.stringify(body)),
});

type Method = "get" | "post" | "put" | "patch" | "delete";
type RouteWith<M extends Method> = {
  [Route in keyof paths]: paths[Route][M] extends undefined ? never : Route;
}[keyof paths];
type Options<M extends Method, Route extends keyof paths> = MaybeOptionalInit<paths[Route], M>;

type Body<Response> = Response extends { content: { "application/json": infer Json } }
  ? Json
  : undefined;
export type Answer<M extends Method, Route> = Route extends keyof paths
  ? paths[Route][M] extends { responses: infer ByStatus }
    ? Body<ByStatus[Exclude<keyof ByStatus, 400>]>
    : never
  : never;

/** Resolves to the answer's body, and rejects as `request` does. */
export async function api<M extends Method, Route extends RouteWith<M>>(
  method: M,
  route: Route,
  ...[options]: undefined extends Options<M, Route> ? [Options<M, Route>?] : [Options<M, Route>]
): Promise<Answer<M, Route>> {
  const init = { signal: AbortSignal.timeout(STALLED_MS), ...options };
  const { data } = await client.request(method, route as never, init as never);
  return data as Answer<M, Route>;
}

/** One page of a list. */
interface Page<Item> {
  items: Item[];
  next: string | null;
}

export function nextPage<Item>(address: string): Promise<Page<Item>> {
  return fetchJson(onThisOrigin(address));
}

/** Every item of a list, however many pages it has. */
export async function allItems<Item>(page: Page<Item>): Promise<Item[]> {
  return page.next
    ? [...page.items, ...(await allItems(await nextPage<Item>(page.next)))]
    : page.items;
}
