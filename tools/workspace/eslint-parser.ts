/** typescript-eslint's parser, given the program of each file's own project. */
import ts from "typescript";
import tseslint from "typescript-eslint";
import { programKeyOf, Programs } from "./programs.ts";

/** ESLint takes files roughly in the order of their folders, so older programs are seldom needed again. */
const KEPT_PROGRAMS = 3;

let programs: Programs | undefined;
const recent = new Map<string, ts.Program>();

function programFor(file: string, text: string): ts.Program {
  // The rule against deprecated APIs reads doc comments.
  programs ??= new Programs("tsconfig.json", ts.JSDocParsingMode.ParseAll);
  const key = programKeyOf(file);
  let program = recent.get(key);
  // The text differs from the disk's in an editor, and after each round of --fix.
  if (program?.getSourceFile(file)?.text !== text) {
    programs.edit(file, text);
    program = programs.create([...new Set([...programs.filesOf(key), file])]);
  }
  recent.delete(key);
  recent.set(key, program);
  for (const old of [...recent.keys()].slice(0, -KEPT_PROGRAMS)) recent.delete(old);
  return program;
}

const base = tseslint.parser as { meta?: object; parseForESLint: (text: string, options: object) => unknown };

export const parser = {
  meta: base.meta,
  parseForESLint: (text: string, options: { filePath: string }): unknown =>
    base.parseForESLint(text, { ...options, programs: [programFor(options.filePath, text)] }),
};
