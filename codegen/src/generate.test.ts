import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { sdkFacts } from "./extract/sdk.ts";
import { familyFiles, reportFiles } from "./generate.ts";
import { plainText } from "./load/descriptions.ts";
import { loadFacts, loadFamilies } from "./load/families.ts";
import { ROOT } from "./paths.ts";

const onDisk = (path: string) => readFileSync(join(ROOT, path), "utf8");

describe.each(await loadFamilies())("$name", (family) => {
  test("a second run gives the bytes that the build wrote", async () => {
    const differing = [...(await familyFiles(family))].filter(([path, content]) => onDisk(path) !== content);
    expect(differing.map(([path]) => path)).toEqual([]);
  });

  test("the committed reports are current; if not, run `npm run reports`", () => {
    for (const [path, content] of reportFiles(family)) expect(onDisk(path), path).toBe(content);
  });

  test("schemas/ describes the installed SDK; if not, run `npm run schemas`", () => {
    expect(loadFacts(family.name).sdk).toEqual(sdkFacts(family));
  });
});

describe("a CRD", () => {
  const crd = (name: string) => parse(onDisk(`apps/provider-rds/dist/crds/${name}.yaml`));
  const [cluster, namespaced] = [crd("rds.aws.upbound.io_instances"), crd("rds.aws.m.upbound.io_instances")];
  const specOf = ({ schema }) => schema.openAPIV3Schema.properties.spec;

  test("serves every version, stores the last, and converts by webhook", () => {
    const versions = cluster.spec.versions.map((version) => [
      version.name,
      version.storage,
      specOf(version).properties.forProvider.properties.s3Import.type,
    ]);
    expect(versions).toEqual([
      ["v1beta1", false, "array"],
      ["v1beta2", false, "array"],
      ["v1beta3", true, "object"],
    ]);
    expect(cluster.spec.conversion.webhook.clientConfig.service.path).toBe("/convert");
    expect(namespaced.spec.conversion).toBeUndefined();
  });

  test("gives a namespaced object no way to name another namespace's Secret", () => {
    const { forProvider, writeConnectionSecretToRef } = specOf(namespaced.spec.versions[0]).properties;
    expect(Object.keys(forProvider.properties.passwordSecretRef.properties)).toEqual(["key", "name"]);
    expect(Object.keys(writeConnectionSecretToRef.properties)).toEqual(["name"]);
  });

  test("requires a field only of objects that may write", () => {
    const [{ message, rule }, ...others] = specOf(namespaced.spec.versions[0])["x-kubernetes-validations"];
    expect([message, others]).toEqual(["spec.forProvider.instanceClass is a required parameter", []]);
    expect(rule).toMatch(/^!\('\*' in self.managementPolicies .*has\(self.initProvider.instanceClass\)/);
  });

  test("describes every field for kubectl explain", () => {
    const undescribed = (schema, path: string): string[] =>
      Object.entries<any>((schema.items ?? schema).properties ?? {}).flatMap(([name, inner]) => [
        ...(inner.description ? [] : [`${path}.${name}`]),
        ...undescribed(inner, `${path}.${name}`),
      ]);
    expect(undescribed(cluster.spec.versions[0].schema.openAPIV3Schema, "")).toEqual([".metadata"]);
  });
});

test("a description loses its markup and stops at the end of a sentence", () => {
  expect(plainText("/**\n * <p>Use <code>a &lt; b</code>.</p>\n * <p>Next.</p>\n * @public\n */")).toBe(
    "Use a < b. Next.",
  );
  expect(plainText(`/** <p>Short. ${"word ".repeat(100)}end.</p> */`)).toBe("Short.");
});
