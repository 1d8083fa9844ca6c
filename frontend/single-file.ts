import { resolve } from "node:path";
import { type BuildOptions, build, type Plugin as EsbuildPlugin } from "esbuild";
import type { Plugin } from "vite";
import { OLDEST_BROWSERS } from "./browsers";

const BUNDLE = {
  bundle: true,
  minify: true,
  format: "iife",
  target: OLDEST_BROWSERS,
  write: false,
} satisfies BuildOptions;

/** What Vite makes of an import that ends in `?worker&inline`. */
const inlineWorkers: EsbuildPlugin = {
  name: "inline-workers",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /\?worker&inline$/ }, ({ resolveDir, path }) => ({
      path: resolve(resolveDir, path.split("?")[0]),
      namespace: "worker",
    }));
    onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => {
      const { outputFiles } = await build({ ...BUNDLE, entryPoints: [path] });
      const blob = `new Blob([${JSON.stringify(outputFiles[0].text)}], { type: "text/javascript" })`;
      return { contents: `export default Worker.bind(null, URL.createObjectURL(${blob}));` };
    });
  },
};

/**
 * Adds each entry, under its name, as one script and one stylesheet that need no other file.
 * Rollup cannot both split and inline in one run, and esbuild needs a second for it.
 */
export function singleFiles(entryPoints: Record<string, string>): Plugin {
  return {
    name: "single-file",
    apply: "build",
    async buildEnd(error) {
      if (error) return;
      const { outputFiles } = await build({
        ...BUNDLE,
        entryPoints,
        plugins: [inlineWorkers],
        loader: { ".svg": "dataurl", ".glsl": "text", ".vert": "text", ".frag": "text" },
        outdir: "/",
      });
      for (const { path, text } of outputFiles) {
        // After a `<!--`, this would keep the HTML parser from seeing the script's end.
        const source = text.replace(/<(?=script)/gi, "\\x3C");
        this.emitFile({ type: "asset", fileName: path.replace(/^.*[\\/]/, ""), source });
      }
    },
  };
}
