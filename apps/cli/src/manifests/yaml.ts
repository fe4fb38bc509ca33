import { Composer, isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser, visit } from "yaml";
import type { CST, Document, Pair, ScalarTag, YAMLError } from "yaml";
import { MAX_DEPTH, TOO_DEEP } from "./limits.ts";
import type { FieldPath, Problem } from "./manifest.ts";
import { TreeCheck, type Fault } from "./yaml-tree.ts";

/** One YAML document as plain JSON data, with the way back to its lines. */
export interface SourceDocument {
  value: unknown;
  lineOf: (path: FieldPath) => number;
}

function plainScalar(type: string, test: RegExp, resolve: (text: string) => unknown): ScalarTag {
  return { tag: `tag:yaml.org,2002:${type}`, default: true, test, resolve };
}

// kubectl reads these as YAML 1.1 does, and a manifest must mean here what it means in a cluster. The library's whole
// 1.1 schema would go too far: kubectl leaves dates and 12:30 as strings.
const kubectlScalars = [
  plainScalar("bool", /^(?:y|Y|yes|Yes|YES|on|On|ON)$/, () => true),
  plainScalar("bool", /^(?:n|N|no|No|NO|off|Off|OFF)$/, () => false),
  plainScalar("int", /^[-+]?0[0-7]+$/, (text) => parseInt(text, 8)),
  plainScalar("int", /^[-+]?[1-9]\d*(?:_\d+)+$/, (text) => Number(text.replaceAll("_", ""))),
];

/** Reads a stream of YAML or JSON documents, leaving out the empty ones. */
export function parseDocuments(file: string, text: string): { documents: SourceDocument[]; problems: Problem[] } {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const problemOf = ({ offset, message }: Fault): Problem => ({ file, line: lineAt(offset), message });
  const tokens = parseTokens(text, lineCounter);
  if (!Array.isArray(tokens)) return { documents: [], problems: [problemOf(tokens)] };
  const composer = new Composer({
    schema: "core",
    customTags: (tags) => [...kubectlScalars, ...tags],
    merge: true,
    stringKeys: true,
    // The library's check takes quadratic time, so `TreeCheck` makes it.
    uniqueKeys: false,
  });

  const documents: SourceDocument[] = [];
  const problems: Problem[] = [];
  const trees = new TreeCheck();
  for (const document of composer.compose(tokens)) {
    const lineOf = (path: FieldPath): number => lineAt(offsetOf(document, path));
    const fault = syntaxFault(document, text) ?? trees.faultIn(document);
    if (fault) {
      problems.push(problemOf(fault));
      continue;
    }
    try {
      // The round trip gives each use of an anchor a copy of its own.
      const value: unknown = JSON.parse(JSON.stringify(document.toJS({ maxAliasCount: -1 })));
      if (value !== null) documents.push({ value, lineOf });
    } catch (error) {
      problems.push({ file, line: lineOf([]), message: `broken YAML: ${(error as Error).message}` });
    }
  }
  return { documents, problems };
}

/** Stops at the first level too many, before the composer's recursion can run out of stack. */
function parseTokens(text: string, lineCounter: LineCounter): CST.Token[] | Fault {
  const parser = new Parser(lineCounter.addNewLine);
  const tokens: CST.Token[] = [];
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    tokens.push(...parser.next(lexeme));
    // Besides the collections, the stack holds the document and a scalar.
    if (parser.stack.length > MAX_DEPTH + 2) return { offset: parser.offset - 1, message: TOO_DEEP };
  }
  return [...tokens, ...parser.end()];
}

/** Only the first: later errors are mostly its echoes. */
function syntaxFault(document: Document, text: string): Fault | undefined {
  const error = document.errors[0] ?? document.warnings.find(({ code }) => code === "TAG_RESOLVE_FAILED");
  const fault = error && explain(error, document, text);
  return fault && { ...fault, message: `broken YAML: ${fault.message}` };
}

/** What comes along when a manifest is pasted from a page or an editor, and which the parser's errors do not name. */
const pastedMarks: [RegExp, string][] = [
  [/^\s*```/, "``` is a Markdown fence; remove the line"],
  [/^\s*\/[/*]/, "YAML comments start with #"],
  [/^ *\u00A0|[:-]\u00A0/, "this line has a no-break space; type an ordinary space in its place"],
];

function explain({ code, message, pos: [offset] }: YAMLError, document: Document, text: string): Fault {
  const [line = ""] = text.slice(text.lastIndexOf("\n", offset) + 1).split("\n", 1);
  const pasted = pastedMarks.find(([mark]) => mark.test(line));
  if (pasted) return { offset, message: pasted[1] };
  if (code === "NON_STRING_KEY" && text.slice(Math.max(offset - 1, 0)).startsWith("{{")) {
    return { offset, message: "{{ … }} is a template; render it first" };
  }
  if (code === "BLOCK_AS_IMPLICIT_KEY") {
    return { offset, message: `${message}; check the next line's indentation, or quote a value that holds ": "` };
  }
  if (code !== "MISSING_CHAR" || !message.includes("quote")) return { offset, message };
  // The parser notices an open quote only at the end of what it swallowed.
  let start = offset;
  visit(document, {
    Scalar(_key, { type, range }) {
      if (type?.startsWith("QUOTE") && range && range[0] < offset && offset <= range[1]) start = range[0];
    },
  });
  return { offset: start, message };
}

function offsetOf(document: Document, path: FieldPath): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = findPair(document, node, String(step));
    const marker: unknown = isSeq(node) ? node.items[Number(step)] : pair?.key;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}

/** A map's own entry, or else the one that a merge key brings in. */
function findPair(document: Document, node: unknown, key: string): Pair | undefined {
  const map = isAlias(node) ? node.resolve(document) : node;
  if (!isMap(map)) return undefined;
  const entry = (name: string): Pair | undefined =>
    map.items.find((pair) => isScalar(pair.key) && pair.key.value === name);
  const merged = entry("<<")?.value;
  const sources: unknown[] = isSeq(merged) ? merged.items : [merged];
  return entry(key) ?? sources.map((source) => findPair(document, source, key)).find(Boolean);
}
