/** Usage: `typecheck.ts [folder or file…]`. Type-checks the source, each file once, in its project's program. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { projectRoot } from "@hawser/catalog";
import ts from "typescript";
import { programKeyOf, Programs } from "./programs.ts";

const CONFIG = "tsconfig.source.json";

const format: ts.FormatDiagnosticsHost = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: projectRoot,
  getNewLine: () => "\n",
};

/** Leaves out what the files import, which `tsc` would check again for every project that uses it. */
function diagnose(program: ts.Program, files: string[]): ts.Diagnostic[] {
  const sources = files.flatMap((file) => program.getSourceFile(file) ?? []);
  return [
    ...program.getOptionsDiagnostics(),
    ...program.getGlobalDiagnostics(),
    ...sources.flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]),
  ];
}

function check(paths: string[]): number {
  const missing = paths.find((path) => !existsSync(path));
  if (missing !== undefined) {
    console.error(`There is no folder or file ${missing}.`);
    return 1;
  }
  const programs = new Programs(CONFIG);
  const isWanted = (file: string): boolean =>
    paths.length === 0 || paths.some((path) => `${file}/`.startsWith(`${resolve(path)}/`));
  const found = [...programs.config.errors];
  for (const key of new Set(programs.config.fileNames.filter(isWanted).map(programKeyOf))) {
    const files = programs.filesOf(key);
    found.push(...diagnose(programs.create(files), files.filter(isWanted)));
  }
  const print = process.stdout.isTTY ? ts.formatDiagnosticsWithColorAndContext : ts.formatDiagnostics;
  process.stdout.write(print(ts.sortAndDeduplicateDiagnostics(found), format));
  return found.length === 0 ? 0 : ts.ExitStatus.DiagnosticsPresent_OutputsGenerated;
}

const args = process.argv.slice(2);
// Options such as --watch are for `tsc` itself, which takes all the source as one program.
process.exitCode = args.some((arg) => arg.startsWith("-"))
  ? (spawnSync("tsc", ["-p", CONFIG, ...args], { stdio: "inherit" }).status ?? 1)
  : check(args);
