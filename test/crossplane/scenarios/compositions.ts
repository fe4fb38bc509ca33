/** The examples in compositions/, with Crossplane and the providers being killed. */
import type { Family } from "@hawser/catalog";
import { externalNameOf } from "@hawser/runtime";
import { effects } from "@hawser/sandbox";
import { describe, expect, test } from "vitest";
import { example, expectAtRest, removeClaims, SECRET, secretsMadeSince } from "../composites.ts";
import { conversionSteps } from "../converted-composition.ts";
import { namespacedSteps } from "../namespaced-composites.ts";
import { configure, healthy, install, installFunction, providerName, publish } from "../packages.ts";
import { callsTo, cluster, eventually, gone, inventoryOf, ready, useCluster } from "../scenario.ts";
import { settings } from "../settings.ts";

const FAMILIES = ["apigatewayv2", "mq", "rds"] as const;
const INTEGRATION = { apiVersion: "apigatewayv2.aws.upbound.io/v1beta2", kind: "Integration" };
const ROUTE = { apiVersion: "apigatewayv2.aws.upbound.io/v1beta1", kind: "Route" };
const BROKER = { apiVersion: "mq.aws.upbound.io/v1beta2", kind: "Broker" };
const INSTANCE = { apiVersion: "rds.aws.upbound.io/v1beta3", kind: "Instance" };

/** The same patches, for the patch-and-transform that is built into 1.x. */
function inResourcesMode({ spec: { pipeline, ...spec }, ...composition }) {
  return { ...composition, spec: { ...spec, mode: "Resources", resources: pipeline[0].input.resources } };
}

const secretOf = ({ metadata, spec }) =>
  cluster.admin.secret({ namespace: metadata.namespace, name: spec.writeConnectionSecretToRef.name });

/**
 * Kills a provider at the worst moment: AWS has carried out a call, and has not answered. `moments` gives, for each
 * operation, how many calls go before each kill. Returns a count of the kills so far.
 */
function killAfter(family: Family, moments: Record<string, number[]>) {
  let kills = 0;
  const effect = effects.callback("after", async () => {
    const killed = await cluster.kubelet.kill(providerName(family));
    kills += killed;
    cluster.kubelet.revive(providerName(family));
    return "drop";
  });
  for (const [operation, skips] of Object.entries(moments)) {
    for (const skip of skips) cluster.aws.inject({ operation, skip, effect });
  }
  return () => kills;
}

useCluster("compositions");

test(`the XRDs and Compositions install, in ${settings.function ? "Pipeline" : "Resources"} mode`, async () => {
  await publish(FAMILIES);
  await install(FAMILIES);
  if (settings.function) await installFunction("function-patch-and-transform", settings.function);
  await healthy();
  await configure();
  for (const name of ["api-route", "broker", "database"]) {
    const compositions = example(name, "composition").map((each) => (settings.function ? each : inResourcesMode(each)));
    await cluster.admin.applyAll([...example(name, "definition"), ...compositions]);
    await eventually(() => cluster.admin.all(example(name, "claim").at(-1)));
  }
});

test("a broker's ARN and endpoint reach the claim's Secret", async () => {
  const { admin, aws } = cluster;
  const [password, manifest] = example("broker", "claim");
  await admin.applyAll([password]);
  const secrets = await admin.all(SECRET);
  aws.setTiming({ brokerCreating: Infinity });
  const [claim] = await admin.applyAll([manifest]);

  // The Secrets behind the claim's are first written while there is no endpoint, and must be filled in later.
  const early = await eventually(async () => {
    const [composite] = await admin.all({ ...claim, kind: "XMessageBroker" });
    const secret = await admin.secret(composite.spec.writeConnectionSecretToRef);
    expect(secret).toHaveProperty("arn");
    return secret;
  });
  expect(early).not.toHaveProperty("endpoint");
  aws.setTiming({ brokerCreating: 0 });
  await ready([claim]);

  const [{ id, name }] = inventoryOf("Broker") as [any];
  await eventually(async () => {
    expect(await secretOf(claim)).toEqual({
      arn: expect.stringMatching(new RegExp(`^arn:aws:mq:us-east-1:\\d{12}:broker:${name}:${id}$`)),
      endpoint: expect.stringMatching(new RegExp(`^amqps://${id}\\..+:5671$`)),
      username: "admin",
      password: password.stringData.password,
    });
  });
  expect(aws.brokerPassword(id, "admin")).toBe(password.stringData.password);
  await expectAtRest([claim], BROKER);

  const made = await secretsMadeSince(secrets);
  expect(made).toHaveLength(3);
  await removeClaims([claim], BROKER);
  await gone(made);
  expect(inventoryOf("Broker")).toEqual([]);
  expect(callsTo("CreateBroker")).toHaveLength(1);
});

test("database claims made before, during and after restarts all end Synced and Ready", async () => {
  const { admin, aws, crossplane, kubelet } = cluster;
  const [manifest] = example("database", "claim");
  const rds = providerName("rds");
  const secrets = await admin.all(SECRET);
  const claims: any[] = [];
  const claim = async (name: string) => {
    const spec = { ...manifest.spec, writeConnectionSecretToRef: { name } };
    claims.push(...(await admin.applyAll([{ ...manifest, metadata: { ...manifest.metadata, name }, spec }])));
  };

  await claim("ready-before");
  await ready(claims);
  aws.setTiming({ instanceCreating: Infinity });
  await claim("creating-before");
  await eventually(() => expect(inventoryOf("Instance")).toHaveLength(2));

  await crossplane.kill();
  await claim("crossplane-down");
  expect(await kubelet.kill(rds)).toBe(1);
  await claim("both-down");
  // Crossplane comes back first, and finds that the version it composes cannot be converted.
  await crossplane.start();
  await claim("provider-down");
  await eventually(async () => expect(await admin.all({ ...manifest, kind: "XDatabase" })).toHaveLength(5));
  const composed = { ...(await admin.all(INSTANCE))[0], apiVersion: "rds.aws.upbound.io/v1beta2" };
  await expect(admin.patch(composed, { metadata: { labels: { tried: "true" } } })).rejects.toThrow(
    /conversion webhook/,
  );
  expect(inventoryOf("Instance")).toHaveLength(2);
  kubelet.revive(rds);
  await eventually(() => expect(inventoryOf("Instance")).toHaveLength(5));

  const effect = effects.callback("after", async () => {
    await Promise.all([crossplane.kill(), kubelet.kill(rds)]);
    return "drop";
  });
  const bothKilled = aws.inject({ operation: "CreateDBInstance", effect });
  await claim("answer-lost");
  await eventually(() => expect(bothKilled.hits).toBe(1));
  await aws.idle();
  kubelet.revive(rds);
  await crossplane.start();
  await claim("after");
  aws.setTiming({ instanceCreating: 2000 });

  const names = (await ready(claims)).map(({ spec }) => spec.resourceRef.name);
  expect(
    inventoryOf("Instance")
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names.toSorted());
  expect(callsTo("CreateDBInstance")).toHaveLength(7);
  for (const [i, name] of names.entries()) {
    const password = aws.masterPassword(name);
    expect(password).toBeDefined();
    const expected = { host: expect.stringContaining(`${name}.`), port: "5432", username: "app", password };
    await eventually(async () => expect(await secretOf(claims[i])).toEqual(expected));
  }
  await expectAtRest(claims, INSTANCE);

  const made = await secretsMadeSince(secrets);
  expect(made).toHaveLength(7 * 4);
  await removeClaims(claims, INSTANCE);
  await gone(made);
  expect(inventoryOf("Instance")).toEqual([]);
});

let routeClaims: any[];

test("50 route claims at once, with the provider killed during creates, make 50 integrations", async () => {
  const { admin } = cluster;
  const [api, claim] = example("api-route", "claim");
  await ready(await eventually(() => admin.applyAll([api])));

  const kills = killAfter("apigatewayv2", { CreateIntegration: [2, 15, 30], CreateRoute: [10, 40] });
  const manifests = Array.from({ length: 50 }, (_, i) => ({
    ...claim,
    metadata: { ...claim.metadata, name: `route-${i}` },
    // All have the same URI, so nothing in a spec tells one integration from another.
    spec: { ...claim.spec, routeKey: `ANY /orders/${i}` },
  }));
  routeClaims = await ready((await Promise.all(manifests.map((each) => admin.applyAll([each])))).flat());

  // Calls that were sent together can share one kill.
  expect(kills()).toBeGreaterThanOrEqual(2);
  expect(callsTo("CreateIntegration")).toHaveLength(50);
  expect(callsTo("CreateRoute")).toHaveLength(50);
  const ids = inventoryOf("Integration").map(({ id }) => id);
  expect(ids).toHaveLength(50);
  expect((await admin.all(INTEGRATION)).map(externalNameOf).sort()).toEqual(ids.sort());
  expect(inventoryOf("Route")).toHaveLength(50);
  const targets = new Map((await admin.all(ROUTE)).map(({ status: { atProvider: at } }) => [at.routeKey, at.target]));
  expect(new Set(targets.values())).toEqual(new Set(ids.map((id) => `integrations/${id}`)));
  for (const { spec, status } of routeClaims) {
    expect(targets.get(spec.routeKey)).toBe(`integrations/${status.integrationId}`);
  }
  await expectAtRest(routeClaims, INTEGRATION);
});

test("deleting them, with the provider killed again, leaves no integration and no route", async () => {
  const kills = killAfter("apigatewayv2", { DeleteRoute: [10] });
  await removeClaims(routeClaims, INTEGRATION, ROUTE);

  expect(kills()).toBe(1);
  // The API stays, so they did not merely go with it.
  expect(cluster.aws.inventory().map(({ kind }) => kind)).toEqual(["API"]);
  expect(callsTo("CreateIntegration")).toHaveLength(50);
});

describe.runIf(settings.major >= 2)("namespaced composites", namespacedSteps);
describe.runIf(settings.major >= 2)("a converted Composition", conversionSteps);
