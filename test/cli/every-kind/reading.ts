import type { Tenant } from "@hawser/testkit";
import { expect } from "vitest";
import { AwsReader } from "../../../apps/cli/src/aws/reader.ts";
import { expectReaderAllowed } from "./permissions.ts";

/** Runs a command's work with the tenant's keys, and checks that it only read, and within the read-only policy. */
export async function reading<T>(tenant: Tenant, work: (aws: AwsReader) => Promise<T>) {
  const before = tenant.calls.length;
  const ambient = { spec: tenant.configSpec, readSecret: () => Promise.resolve(tenant.ini), region: undefined };
  const result = await AwsReader.use(ambient, [], work);
  const calls = tenant.calls.slice(before);
  expect(calls.filter(({ mutating }) => mutating)).toEqual([]);
  await expectReaderAllowed(calls);
  return result;
}
