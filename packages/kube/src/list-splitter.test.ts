import fc from "fast-check";
import { expect, it } from "vitest";
import { ListSplitter } from "./list-splitter.ts";

function split(chunks: string[]) {
  const splitter = new ListSplitter();
  const items = chunks.flatMap((chunk) => splitter.write(chunk));
  return { items: items.map((item) => JSON.parse(item)), envelope: splitter.envelope };
}

const tricky = fc.string({ unit: fc.constantFrom(...'"\\{}[],: é'.split(""), '"items":[') });
const item = fc.record({ text: tricky, items: fc.array(fc.dictionary(tricky, tricky)), any: fc.jsonValue() });

it("gives the items and the rest of any list, wherever it is cut", () => {
  const cuts = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  fc.assert(
    fc.property(
      fc.array(item),
      tricky,
      fc.boolean(),
      fc.constantFrom(0, 2),
      cuts,
      (items, token, first, indent, sizes) => {
        const rest = { kind: "List", other: [{ a: 1 }], metadata: { continue: token, items: [{}] } };
        // Built-in kinds have their items last, and custom ones have them before the metadata.
        const text = JSON.stringify(first ? { items, ...rest } : { ...rest, items }, null, indent);
        const chunks: string[] = [];
        for (let at = 0; at < text.length;) chunks.push(text.slice(at, (at += sizes[chunks.length % sizes.length]!)));
        const parts = split(chunks);
        expect(parts.items).toEqual(JSON.parse(text).items);
        expect(JSON.parse(parts.envelope)).toEqual({ ...rest, items: [] });
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

it("leaves no whole envelope of a list that was cut short", () => {
  const text = JSON.stringify({ items: [{ a: "}]}" }, { b: [] }], metadata: { resourceVersion: "1" } });
  for (let length = 0; length < text.length; length++) {
    expect(() => JSON.parse(split([text.slice(0, length)]).envelope)).toThrow(SyntaxError);
  }
});

it("takes null for no items", () => {
  expect(split(['{"items":null,"metadata":{}}'])).toEqual({ items: [], envelope: '{"items":null,"metadata":{}}' });
});
