import type { AwsConnector } from "@hawser/aws";
import { type Connection, createMetrics, parseOptions } from "@hawser/runtime";
import { expect, test, vi } from "vitest";
import type { BoundKind } from "./object-session.ts";
import { managedKind } from "./managed-kind.ts";
import { ParentLocks } from "./parent-locks.ts";

const bound = {
  config: { externalName: { id: "Id" } },
  table: {
    rows: [],
    read: { name: "GetWidget", address: [], item: ["Widget"] },
    delete: { name: "DeleteWidget", address: [] },
  },
} as unknown as BoundKind;

async function callsOfOnePass(config: object) {
  const accountId = vi.fn().mockResolvedValueOnce("first").mockResolvedValue("second");
  const call = vi.fn().mockResolvedValue({});
  const connector = { connect: () => Promise.resolve({ accountId, call, admit: vi.fn() }) } as unknown as AwsConnector;
  const kind = managedKind(
    bound,
    connector,
    { metrics: createMetrics(), options: parseOptions([], {}) },
    new ParentLocks(),
  );
  const connection = { config, object: { metadata: {}, spec: { forProvider: {} } }, assertLeader: vi.fn() };
  const external = await kind.connect(connection as unknown as Connection);
  const accounts = [await external.account(), await external.account()];
  await external.read({}, "id");
  await external.delete({ place: {}, resource: {} } as any);
  return { accounts, calls: call.mock.calls.map(([operation, , { account }]) => `${operation} ${account}`) };
}

test("a pass keeps to the account that it first saw", async () => {
  expect(await callsOfOnePass({})).toEqual({
    accounts: ["first", "first"],
    calls: ["GetWidget first", "DeleteWidget first"],
  });
});

test("a config that skips validation holds its calls to no account", async () => {
  const { calls } = await callsOfOnePass({ skip_credentials_validation: true });
  expect(calls).toEqual(["GetWidget undefined", "DeleteWidget undefined"]);
});
