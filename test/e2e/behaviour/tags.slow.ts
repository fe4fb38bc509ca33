import { exampleOf, externalNameOf, FAST, Tenant, until, World } from "@hawser/testkit";
import { afterAll, beforeAll, expect, test } from "vitest";

let world: World;
beforeAll(async () => {
  world = await World.start({
    families: ["apigatewayv2"],
    providerArgs: [...FAST, "--ignore-tags", "owner, platform_*"],
  });
});
afterAll(() => world.stop());

const { subject } = exampleOf("apigatewayv2/API");
const FOREIGN = { owner: "finance", platform_cost: "42" };

test.concurrent("tags that other tools own are never removed, while the user's own still update", async () => {
  const tenant = await Tenant.open(world);
  const [api] = await tenant.launch(subject);
  const tags = () => tenant.inventory(api)[0]!.tags;
  await tenant.outside("apigatewayv2", "TagResource", {
    ResourceArn: api.status.atProvider.arn,
    Tags: { ...FOREIGN, stray: "1" },
  });
  await until("the stray tag to be removed", () => !("stray" in tags()));

  await tenant.edit(api, { tags: { team: "shop" } });
  await tenant.ready(api);
  expect(tags()).toMatchObject({ ...FOREIGN, team: "shop" });
  expect(await tenant.writesOver(api)).toEqual([]);
});

test.concurrent("tags that other tools own are never copied into a spec", async () => {
  const tenant = await Tenant.open(world);
  const Tags = { ...FOREIGN, team: "shop" };
  const { ApiId } = await tenant.outside("apigatewayv2", "CreateApi", { Name: "shop", ProtocolType: "HTTP", Tags });
  const metadata = { name: "shop", annotations: { "crossplane.io/external-name": ApiId } };
  const [api] = await tenant.launch({
    ...subject,
    metadata,
    spec: { forProvider: { region: "us-east-1", name: "shop", protocolType: "HTTP" } },
  });
  expect([externalNameOf(api), api.spec.forProvider.tags]).toEqual([ApiId, { team: "shop" }]);
  expect(tenant.writes).toHaveLength(1);
});
