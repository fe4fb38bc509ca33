/** The SDK renames this service's error codes, so the kinds' codes are held against what it really throws. */
import { CloudWatch } from "@aws-sdk/client-cloudwatch";
import { serviceIn } from "@hawser/stand-in";
import { startForTests } from "@hawser/stand-in/testing";
import { expect, test } from "vitest";
import { CompositeAlarm } from "../generated/composite-alarm.ts";
import { Dashboard } from "../generated/dashboard.ts";

const service = serviceIn(`${import.meta.dirname}/../stand-in`);
const { newAccount } = await startForTests([service], (config) => ({ cloudwatch: new CloudWatch(config) }));

const errorOf = (request: Promise<unknown>) =>
  request.then(
    () => expect.unreachable(),
    (error: unknown) => error as Error,
  );

async function waitFor(request: Promise<unknown>) {
  const error = await errorOf(request);
  return CompositeAlarm.config.waitsOn?.find(({ code, message }) => code === error.name && message?.test(error.message))
    ?.for;
}

test("a rule that names a missing alarm, and the delete of an alarm in a rule, are waits", async () => {
  const { cloudwatch } = newAccount();
  const parent = { AlarmName: "parent", AlarmRule: "ALARM(child)" };
  expect(await waitFor(cloudwatch.putCompositeAlarm(parent))).toMatch(/alarms that it names/);
  await cloudwatch.putCompositeAlarm({ AlarmName: "child", AlarmRule: "FALSE" });
  await cloudwatch.putCompositeAlarm(parent);
  expect(await waitFor(cloudwatch.deleteAlarms({ AlarmNames: ["child"] }))).toMatch(/alarms that use it/);
  expect(await waitFor(cloudwatch.putCompositeAlarm({ ...parent, AlarmRule: "FALSE\n" }))).toBeUndefined();
});

test("a missing dashboard is absent", async () => {
  const { name } = await errorOf(newAccount().cloudwatch.getDashboard({ DashboardName: "none" }));
  expect(Dashboard.config.notFound).toContain(name);
});
