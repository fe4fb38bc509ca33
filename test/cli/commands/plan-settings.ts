import { Tenant } from "@hawser/testkit";
import { expect, test } from "vitest";
import { world } from "../../e2e/contract/support/world.ts";
import { hawser, manifest } from "../operator.ts";

test.concurrent("plan refuses a create with a name or a value that AWS would, and notes a doubtful one", async () => {
  const tenant = await Tenant.open(world);
  const input = [
    manifest("apigatewayv2/v1beta2/API", "lower", { name: "lower", protocolType: "http" }),
    manifest("apigatewayv2/v1beta2/API", "rest", { name: "rest", protocolType: "REST" }),
    manifest("ecs/v1beta2/Cluster", "my.cluster", {}),
  ];
  const { code, stdout } = await hawser(tenant, ["plan", "-", "-o", "json"], { input });
  expect(code).toBe(1);
  expect(JSON.parse(stdout).objects).toMatchObject([
    { action: "refuse", problems: [expect.stringContaining('did you mean "HTTP"?')] },
    { action: "create", problems: [], notes: [expect.stringContaining("one of HTTP, WEBSOCKET")] },
    { action: "refuse", problems: [expect.stringContaining("metadata.name becomes the name in AWS")] },
  ]);
});
