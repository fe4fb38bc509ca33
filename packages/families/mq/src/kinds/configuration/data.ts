/** Compares a configuration's data by meaning: XML for ActiveMQ, lines of settings for RabbitMQ. */
import { asText } from "@hawser/runtime";

const NAME = String.raw`[^\s<>/="'!?]+`;
const VALUE = `(?:"[^"<]*"|'[^'<]*')`;
const ATTRIBUTE = new RegExp(String.raw`(${NAME})\s*=\s*(${VALUE})`, "g");
const TOKEN = new RegExp(
  [
    String.raw`<!--.*?-->|<\?xml\s.*?\?>`,
    String.raw`<!\[CDATA\[(?<literal>.*?)\]\]>`,
    String.raw`</(?<end>${NAME})\s*>`,
    String.raw`<(?<start>${NAME})(?<attributes>(?:\s+${NAME}\s*=\s*${VALUE})*)\s*(?<empty>/)?>`,
    "(?<text>[^<]+)",
  ].join("|"),
  "gsy",
);
const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
const MAX_CODE_POINT = 0x10ffff;

function unescaped(text: string): string {
  return text.replace(/&(?:#(x[\da-fA-F]+|\d+)|(lt|gt|amp|quot|apos));/g, (whole, code?: string, name?: string) => {
    if (code === undefined) return ENTITIES[name ?? ""] ?? whole;
    const point = Number(`0${code}`);
    return point > MAX_CODE_POINT ? whole : String.fromCodePoint(point);
  });
}

/** XML reads a line break or a tab inside an attribute as a space. */
function attributesIn(text: string): string[][] {
  return [...text.matchAll(ATTRIBUTE)]
    .map(([, name = "", quoted = ""]) => [name, unescaped(quoted.slice(1, -1).replace(/[\n\t]/g, " "))])
    .sort(([a = ""], [b = ""]) => (a < b ? -1 : 1));
}

/** The elements, attributes and text in one spelling. Undefined for anything that this cannot read to its end. */
function canonicalXml(xml: string): string | undefined {
  const parts: unknown[] = [];
  const open: string[] = [];
  let [content, read] = ["", 0];
  for (const match of xml.matchAll(TOKEN)) {
    const { literal, end, start, attributes = "", empty, text = "" } = match.groups ?? {};
    read += match[0].length;
    content += literal ?? unescaped(text);
    if (start === undefined && end === undefined) continue;
    if (content.trim() !== "") parts.push(content.trim());
    content = "";
    if (start !== undefined) {
      open.push(start);
      parts.push([start, attributesIn(attributes)]);
    }
    if (end === undefined && empty === undefined) continue;
    if (open.pop() !== (end ?? start)) return undefined;
    parts.push(null);
  }
  const complete = read === xml.length && open.length === 0 && parts.length > 0 && content.trim() === "";
  return complete ? JSON.stringify(parts) : undefined;
}

export function sameData(want: unknown, have: unknown): boolean {
  const textOf = (data: unknown): string => (asText(data) ?? "").replace(/\r\n?/g, "\n").trim();
  const [wanted, stored] = [textOf(want), textOf(have)];
  if (wanted === stored) return true;
  const canonical = wanted.startsWith("<") ? canonicalXml(wanted) : undefined;
  return canonical !== undefined && canonical === canonicalXml(stored);
}
