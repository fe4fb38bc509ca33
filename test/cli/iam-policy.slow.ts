import type { Call } from "@hawser/sandbox";
import { boundKindOf, familyNamed, Tenant, World } from "@hawser/testkit";
import { examples, families } from "@hawser/testkit/every-family";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { policyFor, type Policy } from "../../apps/cli/src/iam-policy/policy.ts";
import { lifecycle } from "../../packages/testkit/src/lifecycle/life.ts";
import { runHawser } from "./run-hawser.ts";

async function printed(...args: string[]): Promise<Policy> {
  const { code, stdout } = await runHawser(["iam-policy", ...args]);
  expect(code).toBe(0);
  return JSON.parse(stdout);
}

const actionsOf = ({ Statement }: Policy) => Statement.flatMap(({ Action }) => Action);

function allows({ Statement }: Policy, action: string, resource: string) {
  const matches = (pattern: string) =>
    new RegExp(`^${pattern.replace(/[^\w*]/g, "\\$&").replaceAll("*", ".*")}$`).test(resource);
  return Statement.some(
    ({ Action, Resource, Condition }) => !Condition && Action.includes(action) && Resource.some(matches),
  );
}

/** What IAM is asked about a call. For API Gateway that comes from the request as the SDK would send it. */
async function askedOfIam({ service, operation, input, region }: Call): Promise<[string, string]> {
  if (service !== "apigatewayv2") return [`${service}:${operation}`, "any"];
  const { Client, commands } = familyNamed(service).sdk;
  let sent;
  const requestHandler = { handle: (request) => Promise.reject(new Error("kept", { cause: (sent = request) })) };
  const credentials = { accessKeyId: "test", secretAccessKey: "test" };
  const client = new Client({ region, endpoint: "http://127.0.0.1", credentials, requestHandler, maxAttempts: 1 });
  await expect(client.send(new commands[operation](input))).rejects.toThrow("kept");
  return [`apigateway:${sent.method}`, `arn:aws:apigateway:${region}::${sent.path.replace("/v2", "")}`];
}

describe("in a lifecycle", () => {
  let world: World;
  const ofFamily = new Map<string, { full: Policy; readOnly: Policy }>();
  beforeAll(async () => {
    world = await World.start();
    for (const { name } of families)
      ofFamily.set(name, { full: await printed(name), readOnly: await printed(name, "--read-only") });
  });
  afterAll(() => world.stop());
  const opened = vi.spyOn(Tenant, "open");

  test.concurrent.for(examples)("each call for $title is allowed", async (example, { expect }) => {
    const life = lifecycle(world, example, false);
    const tenant: Promise<Tenant> = opened.mock.results.at(-1)!.value;
    await life;
    const { calls } = await tenant;
    const kinds = [...example.needs, example.subject].flatMap((object) => boundKindOf(object) ?? []);
    const ofKinds = policyFor([{ ...example.family, kinds }]);
    const { full, readOnly } = ofFamily.get(example.family.name)!;

    expect(calls.filter(({ mutating }) => mutating)).not.toEqual([]);
    for (const call of calls) {
      const asked = await askedOfIam(call);
      const answers = [full, ofKinds, readOnly].map((policy) => allows(policy, ...asked));
      expect(answers, asked.join(" on ")).toEqual([true, true, !call.mutating]);
    }
  });

  test("each family's policy fits a managed policy, and the read-only one only reads", () => {
    for (const { full, readOnly } of ofFamily.values()) {
      expect(JSON.stringify(full).length).toBeLessThanOrEqual(6144);
      expect(actionsOf(readOnly).filter((action) => !/:(Describe|Get|List|GET$)/.test(action))).toEqual([]);
    }
    expect(actionsOf(ofFamily.get("ecs")!.readOnly)).toContain("ecs:ListServices");
  });
});

test.concurrent("a kind gets its own operations and no others", async ({ expect }) => {
  expect(actionsOf(await printed("ecs", "--kind", "accountsettingdefault"))).toEqual([
    ...["ecs:ListAccountSettings", "ecs:PutAccountSettingDefault"],
    "sts:GetCallerIdentity",
  ]);
  const routes = await printed("apigatewayv2", "--kind", "Route");
  const deletes = (path) => allows(routes, "apigateway:DELETE", `arn:aws:apigateway:us-east-1::${path}`);
  expect(["/apis/a/routes/r", "/apis/a", "/apis/a/stages/s", "/restapis/a"].map(deletes)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test.concurrent("dependent actions are granted, on the roles and keys that are named", async ({ expect }) => {
  const [role, key] = ["arn:aws:iam::111122223333:role/db-*", "arn:aws:kms:us-east-1:111122223333:key/1"];
  const policy = await printed("rds", "mq", "-k", "Instance,Broker", "--pass-role", role, "--kms-key", key);
  const resourcesOf = (action) =>
    policy.Statement.flatMap(({ Action, Resource }) => (Action.includes(action) ? Resource : []));
  expect(resourcesOf("iam:PassRole")).toEqual([role]);
  expect(resourcesOf("kms:CreateGrant")).toEqual([key, key]);
  expect(actionsOf(policy)).toEqual(
    expect.arrayContaining([
      "rds:AddTagsToResource",
      "rds:CreateDBSnapshot",
      "ec2:CreateNetworkInterface",
      "iam:CreateServiceLinkedRole",
    ]),
  );
});

test.concurrent("a truststore's bucket and a resource share are taken from their options", async ({ expect }) => {
  const domains = ["iam-policy", "apigatewayv2", "--kind", "DomainName"];
  expect((await runHawser(domains)).stderr).toContain("--truststore-bucket");
  const { stdout, stderr } = await runHawser([...domains, "--truststore-bucket", "one", "--truststore-bucket", "two"]);
  const reads = (bucket) => allows(JSON.parse(stdout), "s3:GetObject", `arn:aws:s3:::${bucket}/ca.pem`);
  expect([stderr, ...["one", "two", "one-more"].map(reads)]).toEqual(["", true, true, false]);

  const share = "arn:aws:ram:us-east-1:111122223333:resource-share/";
  const brokers = await printed("mq", "--resource-share", `${share}1`);
  expect([1, 2].map((id) => allows(brokers, "ram:AssociateResourceShare", `${share}${id}`))).toEqual([true, false]);
});

test.concurrent.for(["*", "s3://trust", "trust/ca.pem"])("%s is refused as a bucket", async (bucket, { expect }) => {
  const answer = await runHawser(["iam-policy", "apigatewayv2", "--truststore-bucket", bucket]);
  expect(answer).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("the name of one bucket") });
});

test.concurrent.for([
  [["rsd"], 'error: unknown family rsd; did you mean "rds"?\n'],
  [["ecs", "--kind", "Servce"], 'error: unknown kind Servce; did you mean "Service"?\n'],
] as const)("%j is refused", async ([args, stderr], { expect }) => {
  expect(await runHawser(["iam-policy", ...args])).toEqual({ code: 1, stdout: "", stderr });
});
