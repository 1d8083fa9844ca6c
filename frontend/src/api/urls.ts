/** Addresses, made from the routes that the server declares. */

import { PAGE_PATHS } from "./constants";
import type { paths } from "./schema";

type Pages = typeof PAGE_PATHS;

/** A value for each `{name}` in a route. */
export type RouteValues<Route> = Route extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string | number> & RouteValues<Rest>
  : unknown;

type Query = string | Record<string, string>;
type Arguments<Route> = Route extends `${string}{${string}`
  ? [values: RouteValues<Route>, query?: Query]
  : [values?: null, query?: Query];

/** `page` is the name of a Django route. */
export function pageUrl<Page extends keyof Pages>(page: Page, ...rest: Arguments<Pages[Page]>) {
  return fillRoute(PAGE_PATHS[page], ...(rest as [unknown, Query?]));
}

/** For a link to a download, or an answer that is not JSON. */
export function apiUrl<Route extends keyof paths>(route: Route, ...rest: Arguments<Route>) {
  return fillRoute(route, ...(rest as [unknown, Query?]));
}

export function fillRoute(route: string, values: unknown, query?: Query): string {
  const path = route.replace(/\{(\w+)\}/g, (_, name) =>
    String((values as Record<string, unknown>)[name]).replace(/[^/]+/g, encodeURIComponent),
  );
  const search = String(new URLSearchParams(query));
  return search ? `${path}?${search}` : path;
}

/** Starts from the agent's page and not from a route, since in an export that page is `#agent01`. */
export function hourUrl(agent: { url: string }, hour: number): string {
  return `${agent.url}/${hour}`;
}

/** The page may only load from its own origin, which need not be the server's public address. */
export function onThisOrigin(address: string): string {
  const { pathname, search } = new URL(address, location.href);
  return pathname + search;
}
