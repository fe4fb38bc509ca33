import { Document, Scalar, visit } from "yaml";
import { escapeUnprintable, printableLine } from "../terminal.ts";

/** YAML 1.1 and 1.2 differ on what is a number, a date or a boolean. None of those starts like this but the words. */
const startsAsText = /^[A-Za-z/$]/;
const reservedWord = /^(y|n|yes|no|on|off|true|false|null)$/i;

function styleOf(text: string): Scalar.Type | undefined {
  if (escapeUnprintable(text) !== text || /[\t\r\p{Cs}]/u.test(text)) return Scalar.QUOTE_DOUBLE;
  if (text.includes("\n")) return /^\s|[^\S\n]$/m.test(text) ? Scalar.QUOTE_DOUBLE : Scalar.BLOCK_LITERAL;
  if (/^[[{]/.test(text)) return Scalar.QUOTE_SINGLE;
  return startsAsText.test(text) && !reservedWord.test(text) ? undefined : Scalar.QUOTE_DOUBLE;
}

/** One document, in which every string is a string to kubectl too and nothing is left that a terminal would obey. */
export function toYaml(value: unknown, comments: readonly string[] = []): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, scalar) {
      if (typeof scalar.value === "string") scalar.type = styleOf(scalar.value);
    },
  });
  const body = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  return [...comments.map((line) => `# ${printableLine(line)}\n`), body].map(escapeUnprintable).join("");
}

/** A stream that `kubectl apply -f -` takes. */
export function toYamlStream(objects: readonly unknown[]): string {
  return objects.map((object) => toYaml(object)).join("---\n");
}
