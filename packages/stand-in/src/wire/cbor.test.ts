import * as sdk from "@aws-sdk/client-cloudwatch";
import { AwsSmithyRpcV2CborProtocol } from "@aws-sdk/core/protocols";
import { cbor } from "@smithy/core/cbor";
import { expect, test } from "vitest";
import { entryOf, refused, startForTests } from "../../test/harness.ts";
import { effects, motoService } from "../index.ts";

const alarms = motoService({
  name: "alarms",
  sdk,
  Client: sdk.CloudWatch,
  notFound: "ResourceNotFound",
  inventory: {},
});
const { aws, newAccount } = await startForTests([entryOf(alarms)], (config) => ({
  json: new sdk.CloudWatch(config),
  binary: new sdk.CloudWatch({ ...config, protocol: AwsSmithyRpcV2CborProtocol }),
}));

test("one service answers each client in its own protocol, with the same content", async () => {
  const { account, json, binary, calls } = newAccount();
  const alarm = { AlarmName: "größe", Threshold: 0.25, Period: 60, Dimensions: [{ Name: "Shop", Value: account }] };
  await binary.putMetricAlarm(alarm);
  expect(calls("PutMetricAlarm")).toMatchObject([{ input: alarm, accepted: true }]);
  const { MetricAlarms } = await binary.describeAlarms({});
  const AlarmArn = `arn:aws:cloudwatch:us-east-1:${account}:alarm:größe`;
  expect(MetricAlarms).toMatchObject([{ ...alarm, AlarmArn, StateUpdatedTimestamp: expect.any(Date) }]);
  expect((await json.describeAlarms({})).MetricAlarms).toEqual(MetricAlarms);
});

test("errors keep their codes, whether they are moto's or the front's", async () => {
  const { account, binary, calls } = newAccount();
  await refused(binary.getDashboard({ DashboardName: "none" }), "ResourceNotFound", /does not exist/);
  await refused(binary.putMetricAlarm({ AlarmName: "a", Unit: "Ells" as never }), "ValidationException", /one of/);
  aws.inject({ account, effect: effects.throttling() });
  await refused(binary.describeAlarms({}), "ThrottlingException");
  expect(calls().map((call) => call.errorCode)).toEqual([
    "ResourceNotFound",
    "ValidationException",
    "ThrottlingException",
  ]);
});

test.each([
  ["no body", new Uint8Array(), { MetricAlarms: [] }],
  ["an unknown member", cbor.serialize({ Colour: "red" }), { message: "DescribeAlarms has no member Colour." }],
  ["a body that is cut short", cbor.serialize({ AlarmNamePrefix: "a" }).slice(0, 5), { message: expect.any(String) }],
])("a request with %s gets an answer in CBOR", async (_what, body, expected) => {
  const authorization = `AWS4-HMAC-SHA256 Credential=TEST${newAccount().account}/20260101/us-east-1/monitoring/aws4_request`;
  const response = await fetch(`${aws.endpoint}/service/Granite/operation/DescribeAlarms`, {
    method: "POST",
    headers: { authorization, "smithy-protocol": "rpc-v2-cbor" },
    body,
  });
  expect(response.headers.get("smithy-protocol")).toBe("rpc-v2-cbor");
  expect(cbor.deserialize(new Uint8Array(await response.arrayBuffer()))).toMatchObject(expected);
});
