import { expect, test } from "vitest";
import { leavesOf } from "./leaves.ts";

test.for([
  ["a list of values, whole", { want: ["a", "b"], have: ["a"] }, [{ path: "f", from: ["a"], to: ["a", "b"] }]],
  ["nothing for what the spec never set", { want: { a: 1, off: false }, have: { a: 1, chosen: 2 } }, []],
  [
    "a part that the spec has dropped",
    { want: { a: 1 }, have: { a: 1, b: 2 }, before: { b: 2 } },
    [{ path: "f.b", from: 2 }],
  ],
  ["a key that is no plain word, quoted", { want: { "a.b": "1" }, have: {} }, [{ path: 'f["a.b"]', to: "1" }]],
  [
    "items by name, in any order",
    {
      want: [
        { name: "b", value: "2" },
        { name: "a", value: "9" },
      ],
      have: [
        { name: "a", value: "1" },
        { name: "b", value: "2" },
        { name: "c", value: "3" },
      ],
    },
    [
      { path: "f[a].value", from: "1", to: "9" },
      { path: "f[c].value", from: "3" },
    ],
  ],
  [
    "items by position, when no field tells them apart",
    { want: [{ n: 1 }, { n: 3 }], have: [{ n: 1 }, { n: 2 }] },
    [{ path: "f[1].n", from: 2, to: 3 }],
  ],
  [
    "the inside of a JSON document",
    { want: '{"a": 1, "b": 2}', have: '{"b":2,"a":0}' },
    [{ path: "f.a", from: 0, to: 1 }],
  ],
  [
    "no value that sounds secret",
    { want: { API_TOKEN: "new" }, have: { API_TOKEN: "old" } },
    [{ path: "f.API_TOKEN", sensitive: true }],
  ],
] as const)("shows %s", ([, sides, leaves]) => {
  expect(leavesOf("f", sides)).toEqual(leaves);
});
