import { ANNOTATIONS, FINALIZER, writeRecord } from "@hawser/runtime";
import { expect, test } from "vitest";
import { isListedByRole, policiesHeldByObjects } from "./role-policies.ts";

const [ACCOUNT, ARN] = ["111111111111", "arn:aws:iam::aws:policy/logs"];
const HELD = { id: `web/${ARN}`, place: { role: "Web", policyArn: ARN }, account: ACCOUNT };

function objectOf(kind: string, forProvider: object, { record, spec, metadata, status }: any): any {
  const object = {
    apiVersion: "iam.aws.upbound.io/v1beta1",
    kind,
    metadata: { name: "it", finalizers: [FINALIZER], ...metadata },
    spec: { forProvider, ...spec },
    status,
  };
  if (record) writeRecord(object, record);
  return object;
}

const among = (object): any => ({
  account: () => Promise.resolve(ACCOUNT),
  peers: (kind, { index, key }) => Promise.resolve(kind === object.kind && index(object) === key ? [object] : []),
});

test.each([
  ["that has it", { record: HELD }, true],
  [
    "that is making it",
    { record: { account: ACCOUNT, attempt: { token: "t", since: 1, at: 1, applied: {}, place: HELD.place } } },
    true,
  ],
  ["that upstream made", { metadata: { annotations: { [ANNOTATIONS.externalName]: "web-2024" } } }, true],
  ["that is paused", { record: HELD, spec: { managementPolicies: [] } }, true],
  ["that is new", { metadata: { finalizers: [] } }, false],
  ["that only observes", { record: HELD, spec: { managementPolicies: ["Observe"] } }, false],
  ["in another account", { record: { ...HELD, account: "222222222222" } }, false],
  ["that lays claim to it", { record: { claim: HELD } }, true],
  ["that lays claim in another account", { record: { claim: { ...HELD, account: "222222222222" } } }, false],
  ["whose spec was edited to name this role", { record: { ...HELD, place: { ...HELD.place, role: "old" } } }, false],
])("an attachment %s", async (_what, parts, holds) => {
  const attachment = objectOf("RolePolicyAttachment", { role: "web", policyArn: ARN }, parts);
  const held = await policiesHeldByObjects(among(attachment), "WEB");
  expect(held).toEqual({ RolePolicy: [], RolePolicyAttachment: holds ? [ARN] : [] });
});

test.each([
  ["that lists the policy", {}, true],
  ["that is being deleted", { metadata: { deletionTimestamp: "2026-01-01T00:00:00Z" } }, false],
  [
    "that upstream made in another account",
    {
      record: undefined,
      metadata: { annotations: { [ANNOTATIONS.externalName]: "web" } },
      status: { atProvider: { arn: "arn:aws:iam::222222222222:role/web" } },
    },
    false,
  ],
  ["that may not update", { spec: { managementPolicies: ["Observe", "Create", "Delete"] } }, false],
])("a Role %s", async (_what, parts, takesOver) => {
  const role = objectOf("Role", { managedPolicyArns: [ARN] }, { record: { id: "web", account: ACCOUNT }, ...parts });
  expect(await isListedByRole(among(role), "web", "managedPolicyArns", ARN)).toBe(takesOver);
  expect(await isListedByRole(among(role), "web", "managedPolicyArns", `${ARN}-2`)).toBe(false);
});
