import { expect, test } from "vitest";
import { pagingOf } from "../bind/paging.ts";
import { indexModule } from "../emit/modules.ts";
import { enumValuesOf } from "../load/enums.ts";
import { loadProfile } from "../load/families.ts";
import { sdkFacts } from "./sdk.ts";

const mq = await loadProfile("mq");
const sdk = sdkFacts(mq);

test("an operation has its paginator, its errors and its idempotency member", () => {
  expect(sdk.operations.ListBrokers!.paging).toEqual({ input: "NextToken", output: "NextToken" });
  expect(sdk.operations.CreateBroker).toMatchObject({ idempotencyToken: "CreatorRequestId" });
  expect(sdk.operations.CreateUser).not.toHaveProperty("idempotencyToken");
  expect(sdk.operations.DescribeBroker!.errors).toContain("NotFoundException");
  expect(sdk.errors).toContain("NotFoundException");
  expect(sdk.errors).not.toContain("MqServiceException");
});

test("the paginator is preferred to the usual members", () => {
  const paging = { input: "MaxResults", output: "NextToken" };
  const operations = { ListBrokers: { ...sdk.operations.ListBrokers, paging } };
  expect(pagingOf(mq, { ...sdk, operations }, "ListBrokers")).toEqual(paging);
});

test("a member has the values of its enum, or of its items'", () => {
  const values = enumValuesOf(sdk);
  expect(values.get("CreateBrokerRequest.EngineType")).toEqual(["ACTIVEMQ", "RABBITMQ"]);
  expect(values.get("BrokerInstanceOption.SupportedDeploymentModes")).toContain("SINGLE_INSTANCE");
});

test("a union is a shape whose members are all optional", async () => {
  const { shapes } = sdkFacts(await loadProfile("cloudwatch"));
  expect(shapes.PutMetricAlarmInput).toMatchObject({ AlarmName: "string!", EvaluationWindow: "EvaluationWindow" });
  expect(shapes.EvaluationWindow).toEqual({ SlidingWindow: "SlidingWindow", WallClockWindow: "WallClockWindow" });
});

test("IAM actions begin with the signing name, unless the profile says otherwise", () => {
  const family = { ...mq, name: "queues", kinds: [] };
  expect(indexModule(family, [], sdk)).toContain('iamPrefix: "mq"');
  expect(indexModule({ ...family, iamPrefix: "other" }, [], sdk)).toContain('iamPrefix: "other"');
});
