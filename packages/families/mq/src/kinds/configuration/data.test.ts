import fc from "fast-check";
import { expect, test } from "vitest";
import { sameData } from "./data.ts";

const seeded = { seed: 1, numRuns: 300 };

const name = fc.stringMatching(/^[a-z][A-Za-z.-]{0,5}$/);
const text = fc.string({ unit: fc.constantFrom("a", "B", "é", " ", "<", ">", "&", '"', "'", "=", "/", ";", "#") });
const elementAt = (depth: number): fc.Arbitrary<any> =>
  fc.record({
    name,
    attributes: fc.uniqueArray(fc.tuple(name, text), { selector: ([key]) => key, maxLength: 3 }),
    text,
    children: depth === 0 ? fc.constant([]) : fc.array(elementAt(depth - 1), { maxLength: 3 }),
  });
const document = elementAt(2);

const style = fc.record({
  declaration: fc.constantFrom("", '<?xml version="1.0" encoding="UTF-8"?>\n', "\uFEFF"),
  quote: fc.constantFrom('"', "'"),
  gap: fc.constantFrom("", "\n  ", "\r\n\t", "<!-- <old a='1'/> -->"),
  space: fc.constantFrom("", " ", "\n"),
  escapes: fc.constantFrom("named", "decimal", "hex"),
  reversed: fc.boolean(),
  selfClosing: fc.boolean(),
  cdata: fc.boolean(),
});

const NAMED = { "<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;", "'": "&apos;" };

function write(root, { declaration, quote, gap, space, escapes, reversed, selfClosing, cdata }) {
  const escaped = (value: string) =>
    value.replace(/[<>&"']/g, (c) => {
      const code = c.charCodeAt(0);
      return { named: NAMED[c], decimal: `&#${code};`, hex: `&#x${code.toString(16)};` }[escapes];
    });
  const element = ({ name: tag, attributes, text: content, children }): string => {
    const listed = (reversed ? attributes.toReversed() : attributes)
      .map(([key, value]) => ` ${key}${space}=${space}${quote}${escaped(value)}${quote}`)
      .join("");
    if (selfClosing && content === "" && children.length === 0) return `<${tag}${listed}${space}/>`;
    const inside = [cdata ? `<![CDATA[${content}]]>` : escaped(content), ...children.map(element)];
    return `<${tag}${listed}${space}>${gap}${inside.join(gap)}${gap}</${tag}${space}>`;
  };
  return `${declaration}${gap}${element(root)}${gap}`;
}

test("any two spellings of one document are the same", () => {
  const property = fc.property(document, style, style, (root, a, b) => {
    expect(sameData(write(root, a), write(root, b))).toBe(true);
  });
  fc.assert(property, seeded);
});

const leaf = (tag: string) => ({ name: tag, attributes: [], text: "", children: [] });

/** Each gives the two sides of one difference. */
const differences: Record<string, (element: any) => [object, object]> = {
  "a name": ({ name: tag }) => [{}, { name: `${tag}X` }],
  "an empty attribute": ({ attributes }) => [{}, { attributes: [...attributes, ["New", ""]] }],
  "a space in a value": ({ attributes }) => [
    { attributes: [...attributes, ["New", "a"]] },
    { attributes: [...attributes, ["New", "a "]] },
  ],
  "an escaped entity": () => [{ text: "<" }, { text: "&lt;" }],
  text: ({ text: content }) => [{}, { text: `${content}x` }],
  "a child": ({ children }) => [{}, { children: [...children, leaf("New")] }],
  "the order of children": () => [{ children: [leaf("a"), leaf("b")] }, { children: [leaf("b"), leaf("a")] }],
  nesting: () => [{ children: [leaf("a"), leaf("b")] }, { children: [{ ...leaf("a"), children: [leaf("b")] }] }],
};

const elementsOf = (element): any[] => [element, ...element.children.flatMap(elementsOf)];

test.each(Object.keys(differences))("a difference at any depth shows in any spelling: %s", (difference) => {
  const property = fc.property(document, fc.nat(), style, style, (root, lot, a, b) => {
    const [left, right] = [0, 1].map((side) => {
      const copy = JSON.parse(JSON.stringify(root));
      const elements = elementsOf(copy);
      const chosen = elements[lot % elements.length];
      Object.assign(chosen, differences[difference]!(chosen)[side]);
      return copy;
    });
    expect(sameData(write(left, a), write(right, b))).toBe(false);
  });
  fc.assert(property, seeded);
});

test("a document that is cut short or runs on equals only itself", () => {
  const property = fc.property(document, style, fc.nat(), (root, spelling, lot) => {
    const whole = write(root, { ...spelling, gap: "" });
    for (const broken of [whole.slice(0, lot % whole.length), `${whole}<`, `${whole}x`, `${whole}</a>`]) {
      expect([sameData(broken, whole), sameData(whole, broken), sameData(broken, broken)]).toEqual([
        false,
        false,
        true,
      ]);
    }
  });
  fc.assert(property, seeded);
});

test.each([
  ["heartbeat = 30\r\nlog = x\r\n", "heartbeat = 30\nlog = x", true],
  ["heartbeat = 30", "heartbeat = 31", false],
  ["a = 1\nb = 2", "a = 1 b = 2", false],
  ['<a b="&#x110000;"/>', "<a b='&#x110000;'></a>", true],
  ['<a b="1\n2"/>', '<a b="1 2"/>', true],
  ['<a b="1&#10;2"/>', '<a b="1 2"/>', false],
])("%j against %j: %s", (want, have, expected) => {
  expect(sameData(want, have)).toBe(expected);
});
