/** `validate` and `convert` on Compositions, and `convert` on what it cannot or need not rewrite. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { baseOf } from "@hawser/testkit/compositions";
import { expect, test } from "vitest";
import { parse, parseAllDocuments, stringify } from "yaml";
import { runHawser } from "./run-hawser.ts";

const fixture = (name: string) => readFileSync(join(import.meta.dirname, "compositions", `${name}.yaml`), "utf8");
const stream = (...objects: object[]) => objects.map((object) => stringify(object)).join("---\n");

async function findingsOf(paths: string[], input?: string) {
  const { code, stdout } = await runHawser(["validate", ...paths, "-o", "json"], input);
  return { code, findings: JSON.parse(stdout).findings };
}

test("validate gives each fault inside a Composition with its line and field", async () => {
  const resource = "spec.pipeline[0].input.resources[0]";
  expect(await findingsOf(["-"], fixture("three-faults"))).toMatchObject({
    code: 1,
    findings: [
      { severity: "error", line: 24, field: `${resource}.base.spec.forProvider.engineVersion` },
      { severity: "error", line: 25, field: `${resource}.base.spec.forProvider.storageEncrypt` },
      { severity: "error", line: 35, field: `${resource}.patches[2].toFieldPath` },
    ],
  });
});

test("the example Compositions agree with their XRDs and the CRDs", async () => {
  expect(await findingsOf(["compositions"])).toMatchObject({
    code: 0,
    findings: [{ message: expect.stringMatching(/^8 objects not checked/) }],
  });
});

test("convert rewrites a Composition into one that validate passes", async () => {
  const { stdout } = await runHawser(["convert", "-", "--new"], fixture("community"));
  const [sessions, database] = parse(stdout).spec.resources;
  expect(sessions).toEqual(parse(fixture("community")).spec.resources[0]);
  expect(database).toMatchObject({
    base: { apiVersion: "rds.aws.upbound.io/v1beta3", kind: "Instance", spec: { forProvider: { username: "app" } } },
    patches: [{ toFieldPath: "spec.forProvider.instanceClass" }, { fromFieldPath: "status.atProvider.address" }],
  });
  expect(await findingsOf(["-"], stdout)).toEqual({ code: 0, findings: [] });
});

test("convert exits 2 and warns of live composites, unless told that there are none", async () => {
  const input = fixture("community").replace("dynamodb.aws.crossplane.io", "dynamodb.aws.upbound.io");
  const { code, stdout, stderr } = await runHawser(["convert", "-"], input);
  expect(code).toBe(2);
  expect(stderr).toMatch(
    /^<stdin>:2: DANGER: Composition store: DO NOT APPLY .*\nConverted 1 of 1 object; 1 to resolve.\n$/,
  );
  expect(stdout).toMatch(/^# DANGER: /);
  expect(parse(stdout).spec.resources[1].base.spec.managementPolicies).toEqual(["Observe"]);
  expect(await runHawser(["convert", "-", "--new"], input)).toMatchObject({ code: 0 });
});

test("other families' objects are one line, inside Compositions and out", async () => {
  const objects = ["eks Cluster", "eks NodeGroup", "lambda Function"].map((type) => ({
    ...baseOf(type.replace(" ", ".aws.crossplane.io/v1beta1 ")),
    metadata: { name: "one" },
  }));
  const input = `${fixture("community")}---\n${stream(...objects)}`;
  const { code, stdout, stderr } = await runHawser(["convert", "-", "--new"], input);
  expect(code).toBe(2);
  expect(stderr.split("\n")).toEqual([
    expect.stringMatching(
      /^not carried: .* unchanged: dynamodb.aws.crossplane.io \(1\), eks.aws.crossplane.io \(2\), lambda.aws.crossplane.io \(1\)$/,
    ),
    "Converted 1 of 4 objects; 1 to resolve.",
    "",
  ]);
  expect(stdout).not.toContain("#");
  expect(
    parseAllDocuments(stdout)
      .map((document) => document.toJS())
      .slice(1),
  ).toEqual(objects);
});

const inOrders = (forProvider = {}, spec = {}) => ({
  ...baseOf("rds.aws.m.upbound.io/v1beta1 Instance", { instanceClass: "db.t3.micro", ...forProvider }, spec),
  metadata: { name: "ledger", namespace: "orders", annotations: { "crossplane.io/external-name": "db-A" } },
});

test("--namespace takes an object out of another namespace, and names what stays behind", async () => {
  const plain = await runHawser(["convert", "-", "-n", "billing"], stream(inOrders()));
  expect(plain.code).toBe(0);
  expect(parse(plain.stdout)).toEqual({ ...inOrders(), metadata: { ...inOrders().metadata, namespace: "billing" } });

  const object = inOrders(
    { passwordSecretRef: { name: "ledger", key: "password" }, dbSubnetGroupNameRef: { name: "private" } },
    { providerConfigRef: { kind: "ProviderConfig", name: "team" }, writeConnectionSecretToRef: { name: "out" } },
  );
  const { code, stdout, stderr } = await runHawser(["convert", "-", "-n", "billing"], stream(object));
  expect(code).toBe(2);
  expect(parse(stdout).spec).toEqual(object.spec);
  for (const text of [
    ...["copy the ProviderConfig into billing", "copy the Secret into billing", "the Secret is now written in billing"],
    ...["dbSubnetGroupNameRef now looks in billing", "hawser move", "3 to resolve"],
  ]) {
    expect(stderr).toContain(text);
  }
});

test("--namespace leaves an object that is there already, and refuses to bring its namesake", async () => {
  const there = await runHawser(["convert", "-", "-n", "orders"], stream(inOrders()));
  expect(there).toMatchObject({ code: 0, stderr: expect.stringContaining("in that namespace already") });
  const namesake = { ...inOrders(), metadata: { ...inOrders().metadata, namespace: "billing" } };
  const both = await runHawser(["convert", "-", "-n", "orders"], stream(inOrders(), namesake));
  expect(both).toMatchObject({ code: 2, stderr: expect.stringContaining("becomes the same Instance") });
});

test("an object that Crossplane is to name gets no made-up name, and nothing is named after one", async () => {
  const base = baseOf("rds.aws.crossplane.io/v1alpha1 DBInstance", { dbInstanceClass: "db.t3.micro" });
  const { stdout } = await runHawser(["convert", "-", "--new"], stream({ ...base, metadata: { generateName: "x7-" } }));
  expect(parse(stdout).metadata).toEqual({ generateName: "x7-" });
  expect(stdout.match(/x7-/g)).toHaveLength(1);
});
