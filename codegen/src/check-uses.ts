/** Each operation in `uses` goes into the kind's IAM policy, so one that nothing calls grants too much. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { KindConfig } from "@hawser/binding";
import { familyFolder, kindFolder } from "@hawser/catalog";
import { ts } from "ts-morph";
import { ROOT } from "./paths.ts";

interface Source {
  imports: string[];
  /** A pattern for each string outside `uses`. What a template fills in may be any word. */
  strings: RegExp[];
}

const sources = new Map<string, Source>();

function patternOf(node: ts.Node): RegExp | undefined {
  const parts = ts.isTemplateExpression(node)
    ? [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)]
    : ts.isStringLiteralLike(node)
      ? [node.text]
      : [];
  return /^\w{3,}$/.test(parts.join("")) ? new RegExp(`^${parts.join("\\w*")}$`) : undefined;
}

function parse(file: string): Source {
  const text = readFileSync(file, "utf8");
  const strings: RegExp[] = [];
  function visit(node: ts.Node): void {
    const isUses = ts.isPropertyAssignment(node) && ts.isIdentifier(node.name) && node.name.text === "uses";
    if (isUses || ts.isLiteralTypeNode(node)) return;
    const pattern = patternOf(node);
    if (pattern) strings.push(pattern);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  const imported = ts.preProcessFile(text).importedFiles.map(({ fileName }) => fileName);
  return { strings, imports: imported.filter((name) => name.startsWith(".")).map((name) => join(dirname(file), name)) };
}

/** The strings in the files, and in those that they import from under `folder`. */
function stringsFrom(entries: string[], folder: string): RegExp[] {
  const files = new Set(entries);
  const strings: RegExp[] = [];
  for (const file of files) {
    const source = sources.get(file) ?? parse(file);
    sources.set(file, source);
    strings.push(...source.strings);
    for (const each of source.imports) if (each.startsWith(folder + sep) && existsSync(each)) files.add(each);
  }
  return strings;
}

export function* checkUses(family: string, { kind, uses = [] }: KindConfig): Generator<string> {
  const config = join(ROOT, kindFolder(family, kind), "config.ts");
  if (uses.length === 0 || !existsSync(config)) return;
  const src = join(ROOT, familyFolder(family), "src");
  const own = stringsFrom([config], src);
  // Discovery calls through the kind too. In the first release's layout it is beside family.ts.
  const discovery = readdirSync(src, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\bdiscovery\.ts$/.test(name),
  );
  for (const name of uses.filter((each) => !own.some((pattern) => pattern.test(each)))) {
    const others = stringsFrom(
      discovery.map((file) => join(src, file)),
      join(src, "tools"),
    );
    if (!others.some((pattern) => pattern.test(name))) yield `uses names ${name}, which no hook calls; remove it`;
  }
}
