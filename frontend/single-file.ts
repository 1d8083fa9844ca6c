import { build } from "esbuild";
import type { Plugin } from "vite";

/**
 * Adds the player as one script and one stylesheet, which a clip's single file holds inline.
 * Rollup cannot both split and inline in one run, and esbuild needs a second for it.
 */
export function singleFile(entry: string): Plugin {
  return {
    name: "single-file",
    apply: "build",
    async buildEnd(error) {
      if (error) return;
      const { outputFiles } = await build({
        entryPoints: { "single-file": entry },
        bundle: true,
        minify: true,
        format: "iife",
        target: "es2022",
        loader: { ".svg": "dataurl", ".glsl": "text", ".vert": "text", ".frag": "text" },
        outdir: "/",
        write: false,
      });
      for (const { path, text } of outputFiles) {
        // After a `<!--`, this would keep the HTML parser from seeing the script's end.
        const source = text.replace(/<(?=script)/gi, "\\x3C");
        this.emitFile({ type: "asset", fileName: path.replace(/^.*[\\/]/, ""), source });
      }
    },
  };
}
