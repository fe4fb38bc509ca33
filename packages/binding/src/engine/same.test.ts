import fc from "fast-check";
import { expect, test } from "vitest";
import { isSame } from "./same.ts";
import { clean, digestOf, mergeInitial, withLiveForInitial, withoutEmpty } from "../table/values.ts";

const seeded = { seed: 1, numRuns: 300 };
const fields: any[] = [
  { name: "name", type: "string" },
  { name: "port", type: "number" },
  { name: "zones", type: "string", many: "set" },
];
const set: any = { name: "rules", type: "block", many: "set", fields };
const list = { ...set, many: "list" };
const same = (field, want, have, strict = false) => isSame({} as any, field, want, have, { strict } as any);

const rule = fc.record({ name: fc.stringMatching(/^[a-c]{1,2}$/), port: fc.integer({ min: 1, max: 3 }) });
const rules = fc.uniqueArray(rule, { selector: (each) => JSON.stringify(each), minLength: 1, maxLength: 6 });
const withShuffle = rules.chain((all) =>
  fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })),
);

test("a set is the same in any order, with the same digest, and a list only in its own", () => {
  const property = fc.property(withShuffle, ([all, shuffled]) => {
    expect(same(set, all, shuffled, true)).toBe(true);
    expect(digestOf(set, all)).toBe(digestOf(set, shuffled));
    expect(same(list, all, shuffled)).toBe(JSON.stringify(all) === JSON.stringify(shuffled));
  });
  fc.assert(property, seeded);
});

test("a changed, missing or extra item is always a difference", () => {
  const property = fc.property(withShuffle, ([all, shuffled]) => {
    expect(same(set, all, [{ ...shuffled[0], port: 9 }, ...shuffled.slice(1)])).toBe(false);
    expect(same(set, all, shuffled.slice(1))).toBe(false);
    expect(same(set, all, [...shuffled, { name: "extra" }])).toBe(false);
  });
  fc.assert(property, seeded);
});

test("what AWS fills in is no drift, and counts only after an edit", () => {
  const property = fc.property(withShuffle, ([all, shuffled]) => {
    const filled = shuffled.map((each) => ({ ...each, zones: ["a"] }));
    expect([same(set, all, filled), same(set, all, filled, true)]).toEqual([true, false]);
  });
  fc.assert(property, seeded);
});

test("a partial item does not take the only match of a fuller one", () => {
  const live = [
    { name: "a", port: 1 },
    { name: "b", port: 1 },
  ];
  expect(same(set, [{ name: "a" }, { port: 1 }], live)).toBe(true);
  expect(same(set, [{ name: "b", port: 1 }, { port: 1 }], live)).toBe(true);
  expect(same(set, [{ name: "a" }, { name: "a", port: 1 }], live)).toBe(false);
});

test("zero is a request, which an absent value meets and another number does not", () => {
  expect([same(fields[1], 0, undefined), same(fields[1], 0, 2), same(fields[1], undefined, 2)]).toEqual([
    true,
    false,
    true,
  ]);
});

test("refs and empty strings are not values, while zero and an empty list are", () => {
  expect(clean(fields, { name: "", nameRef: { name: "x" }, port: 0, zones: [] })).toEqual({ port: 0, zones: [] });
});

test("late initialisation copies no zero value", () => {
  expect(withoutEmpty(list, [{ name: "a", port: 0, zones: [] }])).toEqual([{ name: "a" }]);
});

test("initProvider lies beneath forProvider at creation, and gives way to AWS afterwards", () => {
  const [own, initial] = [
    { tags: { a: "1" }, rules: [{ name: "x" }] },
    { tags: { a: "0", b: "2" }, rules: [{ port: 1 }] },
  ];
  expect(mergeInitial(own, initial)).toEqual({ tags: { a: "1", b: "2" }, rules: [{ name: "x", port: 1 }] });
  const live = {
    tags: { a: "9", b: "7", c: "8" },
    rules: [
      { name: "y", port: 5 },
      { name: "x", port: 6 },
    ],
  };
  expect(withLiveForInitial(own, initial, live)).toEqual({ tags: { a: "1", b: "7" }, rules: [{ name: "x", port: 6 }] });
});

test("a value is compared in the form that its field gives it, and then as usual", () => {
  const comparedAs = (items: any[]) => items.filter(({ port }) => port !== 0);
  const compared = (want, have) =>
    isSame({ fields: { rules: { comparedAs } } } as any, list, want, have, { strict: false } as any);
  const want = [{ name: "idle", port: 0 }, { port: 1 }];
  expect([compared(want, [{ name: "a", port: 1 }]), compared(want, [{ port: 2 }])]).toEqual([true, false]);
  expect(compared(undefined, [{ port: 2 }])).toBe(true);
});
