import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, expect, test } from "vitest";
import { fetchText, GONE } from "../src/api/http";
import { ServerSource } from "../src/playback/server-source";

/** Answers `/STATUS/…` as a proxy would, and `/STATUS/api/…` as the API does. */
const server = createServer(({ url = "" }, response) => {
  const isApi = url.includes("/api/");
  response.writeHead(Number(url.split("/")[1]), {
    "Content-Type": isApi ? "application/json" : "text/html",
  });
  response.end(isApi ? '{"detail": "There is no such run."}' : "<h1>Error</h1>");
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => void server.close());
const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

test.each([
  ["/404/api/runs", "There is no such run."],
  ["/404/file", GONE],
  ["/413/upload", "This is too large for the server."],
  ["/500/page", "Something went wrong on the server (error 500)."],
  ["/503/page", "The server cannot be reached."],
])("a refusal of %s is a plain sentence", async (path, sentence) => {
  await expect(fetchText(base + path)).rejects.toThrow(sentence);
});

test("an hour that has gone says so when it is opened", async () => {
  await expect(ServerSource.load("/404/api/hour", base)).rejects.toThrow(GONE);
});
