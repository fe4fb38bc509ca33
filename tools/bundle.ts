/** Usage: `bundle.ts <entry> <output> [--sourcemap]`. Makes one ESM file that runs without node_modules. */
import { appendFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { build, type Plugin } from "esbuild";
import { packagesComment } from "./bundled-packages.ts";
import { kubeconfigAlone } from "./kubeconfig-alone.ts";

const [entry, outfile, option] = process.argv.slice(2);
if (!entry || !outfile) throw new Error("usage: bundle.ts <entry> <output> [--sourcemap]");

/** Any import of one of Node's modules loads all that it would load on first use, such as a second HTTP client. */
const requireBuiltins: Plugin = {
  name: "require-builtins",
  setup(bundler) {
    bundler.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind }) =>
      isBuiltin(path) && kind !== "require-call" ? { path, namespace: "builtin" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "builtin" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

const { metafile } = await build({
  entryPoints: [entry],
  outfile,
  bundle: true,
  metafile: true,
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
  // `debug` uses it if it happens to be installed, which would put a development tool's dependency in the image.
  external: ["supports-color"],
  plugins: [requireBuiltins, kubeconfigAlone],
  logLevel: "warning",
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});
appendFileSync(outfile, packagesComment(metafile));
