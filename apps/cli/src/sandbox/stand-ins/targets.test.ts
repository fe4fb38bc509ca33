import { externalNameOf, familyGroup, valueAt } from "@hawser/runtime";
import { expect, test } from "vitest";
import { familyNames, loadFamily } from "../../catalogue.ts";
import { answered } from "./targets.ts";

function object(type: string, { externalName = "", region = "eu-west-1", name = "one", status = {} } = {}) {
  const [service, kind = ""] = type.split("/");
  const metadata = { name, annotations: { "crossplane.io/external-name": externalName } };
  return { apiVersion: `${service}.aws.upbound.io/v1beta1`, kind, metadata, spec: { forProvider: { region } }, status };
}

test("every reference to another family's kind finds its value, in both scopes", async () => {
  const families = await Promise.all(familyNames.map(loadFamily));
  const references = families
    .flatMap(({ kinds }) => kinds)
    .flatMap(({ table }) => table.references.filter(({ target }) => target.family !== table.family));
  expect(references.length).toBeGreaterThan(30);
  for (const { target, from } of references) {
    for (const namespaced of [false, true]) {
      const apiVersion = `${familyGroup(target.family, namespaced)}/v1beta1`;
      const standIn = answered({ apiVersion, kind: target.kind, metadata: { name: "one" } });
      const shape = /arn$/i.test(from?.at(-1) ?? "") ? /^arn:aws:/ : /^\S+$/;
      expect(from ? valueAt(standIn, from) : externalNameOf(standIn), `${apiVersion} ${target.kind}`).toMatch(shape);
    }
  }
});

test.each([
  ["ec2/Subnet", "id", /^subnet-[0-9a-f]{17}$/],
  ["kms/Key", "keyId", /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/],
  ["iam/Role", "arn", /^arn:aws:iam::\d{12}:role\/one$/],
  ["s3/Bucket", "arn", /^arn:aws:s3:::one$/],
  ["elbv2/LBTargetGroup", "id", /^arn:aws:elasticloadbalancing:eu-west-1:\d{12}:targetgroup\/one\/[0-9a-f]{16}$/],
  ["secretsmanager/Secret", "arn", /^arn:aws:secretsmanager:eu-west-1:\d{12}:secret:one-\w{6}$/],
  [
    "lambda/Function",
    "invokeArn",
    /^arn:aws:apigateway:eu-west-1:lambda:path\/2015-03-31\/functions\/arn:aws:lambda:eu-west-1:\d{12}:function:one\/invocations$/,
  ],
])("%s has a %s of AWS's shape", (type, field, shape) => {
  expect(valueAt(answered(object(type)), ["status", "atProvider", field])).toMatch(shape);
});

test("an id is the same in every run, and differs between objects", () => {
  const id = (name: string) => externalNameOf(answered(object("ec2/Subnet", { name })));
  expect(id("a")).toBe(id("a"));
  expect(id("a")).not.toBe(id("b"));
});

test("what the object says already is kept", () => {
  const arn = "arn:aws:kms:eu-west-1:999999999999:key/1234";
  expect(answered(object("kms/Key", { externalName: arn })).status).toMatchObject({
    atProvider: { arn, keyId: "1234" },
  });
  const exported = object("kms/Key", { externalName: "1234", status: { atProvider: { arn } } });
  expect(answered(exported).status).toMatchObject({ atProvider: { arn } });
});

test("a kind without a region takes the partition of its neighbours", () => {
  const role = answered(object("iam/Role", { region: "" }), "cn-north-1");
  expect(valueAt(role, ["status", "atProvider", "arn"])).toMatch(/^arn:aws-cn:iam::/);
});
