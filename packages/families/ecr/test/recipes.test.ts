import { ProviderBuilds } from "@hawser/catalog";
import { ANNOTATIONS, externalNameOf } from "@hawser/runtime";
import { expect, test } from "vitest";
import { convertManifests } from "../../../../apps/cli/src/convert/convert.ts";

const builds = new ProviderBuilds();

/** The community provider gives every object its own name as the external name. */
async function convert(kind: string, forProvider: object) {
  const object = {
    ...{ apiVersion: "ecr.aws.crossplane.io/v1beta1", kind },
    metadata: { name: "one", annotations: { [ANNOTATIONS.externalName]: "one" } },
    spec: { forProvider: { region: "us-east-1", ...forProvider } },
  };
  const [result] = await convertManifests([{ file: "a", object, lineOf: () => 1 }], {}, undefined, builds);
  const converted: any = result!.objects[0];
  const open = result!.remarks.filter(({ level }) => level !== "note").map(({ message }) => message);
  return { name: externalNameOf(converted), ...converted.spec.forProvider, open };
}

test("a repository keeps its name", async () => {
  const converted = await convert("Repository", { forceDelete: true, tags: [{ key: "team", value: "shop" }] });
  expect(converted).toMatchObject({ name: "one", forceDelete: true, tags: { team: "shop" }, open: [] });
});

test.for([
  ["LifecyclePolicy", { lifecyclePolicyText: "{}", registryID: "111122223333" }],
  ["RepositoryPolicy", { rawPolicy: "{}", registryId: "111122223333" }],
] as const)("a %s is named after its repository, and never after its object", async ([kind, more]) => {
  const named = await convert(kind, { repositoryName: "shop/api", ...more });
  expect(named).toMatchObject({ name: "shop/api", repository: "shop/api", policy: "{}", open: [] });
  const referring = await convert(kind, { repositoryNameRef: { name: "api" }, ...more });
  expect(referring).toMatchObject({ name: undefined, repositoryRef: { name: "api" }, open: [] });
});

const structured = (...statements: object[]) =>
  convert("RepositoryPolicy", { repositoryName: "api", policy: { version: "2012-10-17", statements } });

test("a structured policy becomes a document", async () => {
  const action = ["ecr:BatchGetImage"];
  const condition = [{ operatorKey: "Bool", conditions: [{ key: "aws:SecureTransport", booleanValue: false }] }];
  const { policy, open } = await structured(
    { sid: "Pull", effect: "Allow", action, principal: { awsPrincipals: [{ awsAccountId: "111122223333" }] } },
    { effect: "Deny", action, principal: { allowAnon: true }, condition },
  );
  expect(open).toEqual([]);
  expect(JSON.parse(policy)).toEqual({
    Version: "2012-10-17",
    Statement: [
      { Sid: "Pull", Effect: "Allow", Action: action, Principal: { AWS: ["111122223333"] } },
      { Effect: "Deny", Action: action, Principal: "*", Condition: { Bool: { "aws:SecureTransport": false } } },
    ],
  });
});

test("one with a principal that is only a reference is not carried", async () => {
  const principal = { awsPrincipals: [{ iamRoleArnRef: { name: "ci" } }] };
  const { policy, open } = await structured({ effect: "Allow", action: ["ecr:*"], principal });
  expect([policy, open[0]]).toEqual([undefined, expect.stringContaining("write it as JSON")]);
});
