import { callsMadeBy, repeated } from "@hawser/testkit/work";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { corsOfDocument, meaningOfDocument } from "./document.ts";

/** What records made by earlier versions hold a digest of. */
function asReleased(body: string): unknown {
  try {
    return JSON.parse(JSON.stringify(parse(body, { logLevel: "error", merge: true })));
  } catch {
    return body;
  }
}

test.each([
  "openapi: 3.0.1\npaths: {/a: {get: {responses: {200: {description: yes}}}}}",
  "a: &a {x: 1}\nb: {<<: *a, y: 2}\nc: *a\nd: &a 2\ne: *a",
  "a: {<<: {x: 1}, <<: {y: 2}}",
  "a: 1\na: 2",
  '1: a\n"1": b',
  "a: &a [*a]",
  "a: *nowhere",
  `a: &a 1\nb: [${"*a,".repeat(200)}]`,
  "a: 1\n---\nb: 2",
  "a: [",
  "a: !Sub x",
  "",
])("%j means what it did, so an upgrade imports nothing again", (body) => {
  expect(meaningOfDocument(body)).toEqual(asReleased(body));
  expect(meaningOfDocument(body)).toEqual(asReleased(body));
});

test.each([
  ["paths", (count: number) => `paths:\n${repeated(count, (i) => `  /p${i}: {get: {operationId: o${i}}}\n`)}`],
  ["anchors", (count: number) => repeated(count, (i) => `- &a${i} x\n- &b${i} [*a${i}]\n- *b${i}\n`)],
])("four times the %s take four times the work", async (_shape, bodyOf) => {
  const [small, large] = [bodyOf(500), bodyOf(2000)];
  const few = await callsMadeBy(() => meaningOfDocument(small));
  const many = await callsMadeBy(() => meaningOfDocument(large));
  expect(meaningOfDocument(large)).toBeTypeOf("object");
  expect(many / few).toBeGreaterThan(3);
  expect(many / few).toBeLessThan(4.5);
});

test("an unchanged body is not read again, and no caller can alter what the next one gets", async () => {
  const body = `x-amazon-apigateway-cors: {maxAge: 5}\n${repeated(500, (i) => `x-${i}: 1\n`)}`;
  Object.assign(meaningOfDocument(body) as object, { "x-amazon-apigateway-cors": null });
  expect(await callsMadeBy(() => meaningOfDocument(body))).toBeLessThan(100);
  expect(corsOfDocument(body)).toEqual({ MaxAge: 5 });
  expect(corsOfDocument(body.replace("5}", "6}"))).toEqual({ MaxAge: 6 });
});

test.each([
  ["aliases", (anchor: string) => `[${anchor}, ${anchor}]`],
  ["merges", (anchor: string) => `{<<: [${anchor}, ${anchor}]}`],
])("%s that double are left as text, unexpanded", (_form, copy) => {
  const body = `a0: &a0 {x: 1}\n${repeated(60, (i) => `a${i + 1}: &a${i + 1} ${copy(`*a${i}`)}\n`)}`;
  expect(meaningOfDocument(body)).toBe(body);
});
