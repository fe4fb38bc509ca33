import { expect, test } from "vitest";
import { samePolicy } from "./policies.ts";

const ALLOW = { Effect: "Allow", Action: "s3:GetObject", Resource: "arn:aws:s3:::b/*" };
const DENY = { Effect: "Deny", Action: "*", Resource: "*" };
const of = (Statement: unknown, more = {}) => JSON.stringify({ Version: "2012-10-17", Statement, ...more });
const where = (Condition: object) => of({ ...ALLOW, Condition });
const by = (Principal: unknown) => of({ ...ALLOW, Principal });

test.each([
  ["statements in another order", of([ALLOW, DENY]), of([DENY, ALLOW])],
  ["a list of one", of([{ ...ALLOW, Action: [ALLOW.Action] }]), of(ALLOW)],
  [
    "actions in another order and case",
    of({ ...ALLOW, Action: ["a:B", "a:C"] }),
    of({ ...ALLOW, Action: ["A:c", "a:b"] }),
  ],
  ["an account and its root", by({ AWS: "123456789012" }), by({ AWS: ["arn:aws-cn:iam::123456789012:root"] })],
  ["everyone", by("*"), by({ AWS: "*" })],
  ["an empty Sid", of({ ...ALLOW, Sid: "" }), of(ALLOW)],
  [
    "a flag with and without quotes",
    where({ Bool: { "aws:SecureTransport": false } }),
    where({ Bool: { "AWS:securetransport": ["false"] } }),
  ],
  ["no Version and the default one", JSON.stringify({ Statement: ALLOW }), of(ALLOW, { Version: "2008-10-17" })],
  ["a byte order mark and white space", `\uFEFF ${of(ALLOW)}\r\n`, of(ALLOW)],
  ["no policy and an empty one", "{}", undefined],
])("the same policy: %s", (_name, want, have) => {
  expect([samePolicy(want, have), samePolicy(have, want)]).toEqual([true, true]);
});

test.each([
  ["another effect", of(ALLOW), of({ ...ALLOW, Effect: "Deny" })],
  ["one more statement", of([ALLOW]), of([ALLOW, DENY])],
  ["Action and NotAction", of(ALLOW), of({ ...ALLOW, Action: undefined, NotAction: ALLOW.Action })],
  ["a resource in another case", of(ALLOW), of({ ...ALLOW, Resource: "arn:aws:s3:::B/*" })],
  ["a value of a condition in another case", where({ StringEquals: { k: "a" } }), where({ StringEquals: { k: "A" } })],
  ["another operator", where({ StringEquals: { k: "a" } }), where({ StringLike: { k: "a" } })],
  ["a condition and none", where({ Null: { k: "true" } }), of(ALLOW)],
  ["an account and a role in it", by({ AWS: "123456789012" }), by({ AWS: "arn:aws:iam::123456789012:role/root" })],
  ["another type of principal", by({ Service: "*" }), by("*")],
  ["a Version, which decides whether variables work", JSON.stringify({ Statement: ALLOW }), of(ALLOW)],
  ["text that is not JSON", "{", "{}"],
  ["a policy and none", of(ALLOW), undefined],
])("different policies: %s", (_name, want, have) => {
  expect([samePolicy(want, have), samePolicy(have, want)]).toEqual([false, false]);
});
