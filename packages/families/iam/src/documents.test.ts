import { expect, test } from "vitest";
import { compactPolicy } from "./documents.ts";

test.each([
  ['\uFEFF\r\n  { "Version": "1", "Id": "a  b" }\r\n', '{"Version":"1","Id":"a  b"}'],
  ['{"Statement": [], "Version": "1"}', '{"Version":"1","Statement":[]}'],
  ['{"Statement": []}', '{"Statement":[]}'],
  [" not JSON ", " not JSON "],
  ["[1]", "[1]"],
])("%j is sent as %j", (given, sent) => {
  expect(compactPolicy(given)).toBe(sent);
});
