import fc from "fast-check";
import { expect, test } from "vitest";
import { interning } from "./interning.ts";

test("equal parts are held once", () => {
  const shared = interning<any>();
  const parse = (name: string) =>
    shared(JSON.parse(`{"name":"${name}","spec":{"zones":["a"],"tags":{"name":"${name}"}}}`));
  const [first, second] = [parse("first"), parse("second")];
  expect(second.spec.zones).toBe(first.spec.zones);
  expect([first.spec.tags, second.spec.tags]).toEqual([{ name: "first" }, { name: "second" }]);
});

test("no object's content changes, whatever comes before or after it", () => {
  const key = fc.constantFrom("a", "b", "0", "__proto__", "length");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, "", "a", true),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(key, tie("value"), { maxKeys: 2 }),
    ),
  }));
  fc.assert(
    fc.property(fc.array(value), (values) => {
      const texts = values.map((each) => JSON.stringify(each));
      const held = texts.map((text) => JSON.parse(text)).map(interning());
      expect(held).toStrictEqual(texts.map((text) => JSON.parse(text)));
    }),
  );
});
