import { afterEach, beforeEach, expect, test, vi } from "vitest";

let address: typeof import("../src/ui/address");
let entries: { href: string; state: object | null }[];
let writtenAt: number[];
let goBack: () => void;

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  entries = [{ href: "http://localhost/page?key=k", state: null }];
  writtenAt = [];
  const top = () => entries[entries.length - 1];
  const write = (replaced: number) => (state: object | null, _: string, to: URL | string) => {
    const { href } = new URL(to, top().href);
    entries.splice(entries.length - replaced, replaced, { href, state });
    writtenAt.push(performance.now());
  };
  vi.stubGlobal("location", new Proxy({}, { get: () => top().href }));
  vi.stubGlobal("history", {
    replaceState: write(1),
    pushState: write(0),
    get state() {
      return top().state;
    },
  });
  vi.stubGlobal("addEventListener", (_: "popstate", listener: () => void) => {
    goBack = () => {
      entries.pop();
      listener();
    };
  });
  vi.resetModules();
  address = await import("../src/ui/address");
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** As a held arrow key does. */
function countTo(last: number): void {
  for (let n = 1; n <= last; n++) {
    vi.advanceTimersByTime(30);
    address.setParameter("n", String(n));
  }
}

test("a held key stays within Safari's limit, and its last value is written", () => {
  countTo(3000);
  expect(address.currentAddress().search).toBe("?key=k&n=3000");
  vi.runAllTimers();
  expect(entries.map(({ href }) => href)).toEqual(["http://localhost/page?key=k&n=3000"]);
  const in30Seconds = (from: number) => writtenAt.filter((t) => t >= from && t <= from + 30_000);
  expect(Math.max(...writtenAt.map((from) => in30Seconds(from).length))).toBeLessThan(100);
});

test("a single edit is written at once", () => {
  address.setParameter("key", null);
  expect(entries[0].href).toBe("http://localhost/page");
});

test("waiting edits and state all reach their own entry before a new one is added", () => {
  countTo(50);
  address.editAddress(({ searchParams }) => searchParams.set("tab", "blame"), { seen: true });
  expect(address.currentState()).toEqual({ seen: true });
  address.pushAddress("/next");
  vi.runAllTimers();
  expect(entries).toEqual([
    { href: "http://localhost/page?key=k&n=50&tab=blame", state: { seen: true } },
    { href: "http://localhost/next", state: null },
  ]);
});

test("Back drops the edits of the entry that was left", () => {
  address.pushAddress("/next");
  countTo(50);
  goBack();
  vi.runAllTimers();
  expect(entries).toEqual([{ href: "http://localhost/page?key=k", state: null }]);
});
