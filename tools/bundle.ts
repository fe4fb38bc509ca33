/** Usage: `bundle.ts <entry> <output> [--sourcemap]`. Makes one ESM file that runs without node_modules. */
import { build } from "esbuild";

const [entry, outfile, option] = process.argv.slice(2);
if (!entry || !outfile) throw new Error("usage: bundle.ts <entry> <output> [--sourcemap]");

await build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  platform: "node",
  format: "esm",
  target: "node20.19",
  // The SDK's ES modules let esbuild drop the commands that no kind calls.
  mainFields: ["module", "main"],
  conditions: ["module"],
  // Names stay, for stack traces. `keepNames` would restore them at run time, each time that a closure is made.
  minifyWhitespace: true,
  minifySyntax: true,
  sourcemap: option === "--sourcemap" && "external",
  logLevel: "warning",
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});
