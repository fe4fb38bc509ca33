import { expect, test } from "vitest";
import { isOff, sameDeliveryPolicy, sameDocument } from "./documents.ts";

test.each([undefined, "", "{}", "{ }\n", "\uFEFF{}"])("%j is no document", (text) => {
  expect([isOff(text), sameDocument(text, undefined), sameDocument(text, '{"a":["b"]}')]).toEqual([true, true, false]);
});

test("a filter's false and null are values, and text that is not JSON equals only itself", () => {
  expect(sameDocument('{"a": [{"exists": false}], "b": [null]}', '{"b":[null],"a":[{"exists":false}]}')).toBe(true);
  expect(sameDocument('{"a":[{"exists":false}]}', '{"a":[{}]}')).toBe(false);
  expect([isOff("{"), sameDocument("{", "{}")]).toEqual([false, false]);
});

test.each([
  [true, { http: { rate: 1 } }, { http: { rate: 1, disableSubscriptionOverrides: false } }],
  [
    true,
    { retry: { numRetries: 5 } },
    { retry: { numRetries: 5, numNoDelayRetries: 0 }, sickly: null, guaranteed: false },
  ],
  [false, { http: { disableSubscriptionOverrides: true } }, { http: { disableSubscriptionOverrides: false } }],
  [false, { retry: { numRetries: 0 } }, { retry: {} }],
  [false, { retry: {} }, { retry: { backoffFunction: "geometric" } }],
])("delivery policies are the same: %s, for %j and %j", (same, want, have) => {
  expect(sameDeliveryPolicy(JSON.stringify(want), JSON.stringify(have))).toBe(same);
});
