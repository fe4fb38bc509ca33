import { expect, test } from "vitest";
import { prepareCreate } from "./hooks.ts";

test("a member of a global cluster is created without a replication source", () => {
  const replica = { replicationSourceIdentifier: "arn:aws:rds:us-east-1:123456789012:cluster:primary" };
  expect(prepareCreate(replica, { path: "fresh" })).toMatchObject(replica);
  const member = prepareCreate({ ...replica, globalClusterIdentifier: "worldwide" }, { path: "fresh" });
  expect(member.replicationSourceIdentifier).toBeUndefined();
});
