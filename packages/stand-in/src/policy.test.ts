import { expect, test } from "vitest";
import { respellPolicy } from "./policy.ts";

const first = { Sid: "A", Action: ["sqs:SendMessage"], Principal: { AWS: ["111122223333", "arn:aws:iam::1:role/a"] } };
const second = {
  Sid: "B",
  Condition: { Bool: { "aws:SecureTransport": false }, StringEquals: { Owner: "111122223333" } },
};
const document = JSON.stringify({ Version: "2012-10-17", Statement: [first, second] }, null, 2);

test("a policy comes back in another order and spelling", () => {
  expect(JSON.parse(respellPolicy(document, "aws-cn"))).toEqual({
    Version: "2012-10-17",
    Statement: [
      { Sid: "B", Condition: { Bool: { "aws:SecureTransport": "false" }, StringEquals: { Owner: "111122223333" } } },
      {
        Sid: "A",
        Action: "sqs:SendMessage",
        Principal: { AWS: ["arn:aws:iam::1:role/a", "arn:aws-cn:iam::111122223333:root"] },
      },
    ],
  });
});

test("respelling twice changes nothing more", () => {
  expect(respellPolicy(respellPolicy(document))).toBe(respellPolicy(document));
});

test.each([undefined, "", "{", "[1]", '{ "a": [1] }'])("%j is not a policy, and is left alone", (text) => {
  expect(respellPolicy(text)).toBe(text);
});
