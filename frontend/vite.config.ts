import { readdirSync } from "node:fs";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";
import { OLDEST_BROWSERS } from "./browsers";
import { singleFiles } from "./single-file";

const pages = readdirSync("src/pages")
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => `src/pages/${name}`);

/** Left alone, Rollup makes a file of each icon and helper, and a page waits for thirty of them. */
const BASE = /node_modules\/(preact|@preact|lucide-preact)\/|src\/(ui|api)\/(?!client)[^/]*\.tsx?$/;

export default defineConfig({
  // Relative, so that the same build works under any prefix.
  base: "./",
  // WhiteNoise serves the .br and .gz files that it finds beside an asset.
  plugins: [
    singleFiles({
      "single-file": "src/pages/export.ts",
      "headless-poster": "src/features/sharing/rendering/headless-poster.ts",
    }),
    compression({ exclude: /^(single-file|headless-poster)/ }),
  ],
  build: {
    outDir: "../static/build",
    emptyOutDir: true,
    manifest: "manifest.json",
    target: OLDEST_BROWSERS,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 700,
    rollupOptions: {
      input: pages,
      output: {
        manualChunks: (file) => (BASE.test(file) ? "base" : null),
        experimentalMinChunkSize: 1000,
      },
    },
  },
  test: {
    include: ["tests/**/*.test.ts"],
    // Node has no web workers, so the same decoder runs in place.
    alias: [{ find: /^\.\/decoder$/, replacement: "./chunk" }],
  },
});
