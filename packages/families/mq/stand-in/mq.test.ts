import type { CreateBrokerRequest } from "@aws-sdk/client-mq";
import { effects } from "@hawser/stand-in";
import { expect, test } from "vitest";
import { aws, newAccount, refused } from "./test/stand-in.ts";

const rabbit: CreateBrokerRequest = {
  BrokerName: "events",
  EngineType: "RABBITMQ",
  EngineVersion: "3.13",
  DeploymentMode: "SINGLE_INSTANCE",
  HostInstanceType: "mq.m5.large",
  PubliclyAccessible: false,
  Users: [{ Username: "admin", Password: "first-password" }],
};
const active: CreateBrokerRequest = {
  ...rabbit,
  EngineType: "ACTIVEMQ",
  EngineVersion: "5.17.6",
  AutoMinorVersionUpgrade: false,
};
const bad = "BadRequestException";

test("a request id replays its broker, and any other namesake is a conflict", async () => {
  const { mq, accepted } = newAccount();
  const { BrokerId } = await mq.createBroker({ ...rabbit, CreatorRequestId: "one" });
  expect(BrokerId).toMatch(/^b-[\da-f-]{36}$/);
  expect((await mq.createBroker({ ...rabbit, CreatorRequestId: "one" })).BrokerId).toBe(BrokerId);
  await refused(mq.createBroker(rabbit), "ConflictException");
  expect(accepted("CreateBroker")).toEqual([true, false, false]);
  expect((await mq.listBrokers({})).BrokerSummaries).toMatchObject([{ BrokerId, BrokerName: "events" }]);
});

test("a broker has no endpoints while it is created, and lingers while it is deleted", async () => {
  const { mq, hold, names } = newAccount();
  const finishCreate = hold("brokerCreating");
  const { BrokerId } = await mq.createBroker(rabbit);
  expect(await mq.describeBroker({ BrokerId })).toMatchObject({
    BrokerState: "CREATION_IN_PROGRESS",
    BrokerInstances: [],
  });
  await refused(mq.updateBroker({ BrokerId }), bad);
  await refused(mq.deleteBroker({ BrokerId }), bad);
  finishCreate();
  const host = `${BrokerId}.mq.us-east-1.amazonaws.com`;
  expect(await mq.describeBroker({ BrokerId })).toMatchObject({
    BrokerState: "RUNNING",
    EngineVersion: "3.13.7",
    BrokerInstances: [{ ConsoleURL: `https://${host}`, Endpoints: [`amqps://${host}:5671`] }],
  });
  const finishDelete = hold("brokerDeleting");
  await mq.deleteBroker({ BrokerId });
  expect(names()).toEqual(["Broker events"]);
  finishDelete();
  await refused(mq.describeBroker({ BrokerId }), "NotFoundException");
});

test("RabbitMQ has no user API and lists no users", async () => {
  const { account, mq } = newAccount();
  const { BrokerId } = await mq.createBroker(rabbit);
  expect((await mq.describeBroker({ BrokerId })).Users).toEqual([]);
  await refused(mq.listUsers({ BrokerId }), bad);
  await refused(mq.updateUser({ BrokerId, Username: "admin", Password: "second-password" }), bad);
  expect(aws.brokerPassword("events", "admin", { account })).toBe("first-password");
});

test.each<Partial<CreateBrokerRequest>>([
  { EngineVersion: "3.13.7" },
  { AutoMinorVersionUpgrade: false },
  { Logs: { Audit: true } },
  { Logs: { General: true, Audit: false } },
  { SubnetIds: ["subnet-1", "subnet-2"] },
  { DeploymentMode: "ACTIVE_STANDBY_MULTI_AZ" },
  { Users: [{ Username: "admin", Password: "short" }] },
])("%j is refused", (members) => refused(newAccount().mq.createBroker({ ...rabbit, ...members }), bad));

test("most changes pend until a reboot ends", async () => {
  const { mq, hold } = newAccount();
  const { BrokerId } = await mq.createBroker({ ...active, SubnetIds: ["subnet-1"], SecurityGroups: ["sg-1"] });
  await refused(mq.updateBroker({ BrokerId, EngineVersion: "5.18" }), bad, /AutoMinorVersionUpgrade/);
  await refused(mq.updateBroker({ BrokerId, EngineVersion: "5.16.7" }), bad, /downgraded/);
  const atOnce = { AutoMinorVersionUpgrade: true, SecurityGroups: ["sg-2"] };
  const { Id } = await mq.createConfiguration({ Name: "c", EngineType: "ACTIVEMQ" });
  const Configuration = { Id, Revision: 1 };
  await mq.updateBroker({ BrokerId, ...atOnce, EngineVersion: "5.18", Logs: { Audit: true }, Configuration });
  const finish = hold("brokerRebooting");
  await mq.rebootBroker({ BrokerId });
  expect(await mq.describeBroker({ BrokerId })).toMatchObject({
    ...atOnce,
    BrokerState: "REBOOT_IN_PROGRESS",
    SubnetIds: ["subnet-1"],
    EngineVersion: "5.17.6",
    PendingEngineVersion: "5.18.4",
    Logs: { Audit: false, Pending: { Audit: true } },
    Configurations: { Pending: Configuration },
  });
  finish();
  const rebooted = await mq.describeBroker({ BrokerId });
  expect(rebooted).toMatchObject({
    EngineVersion: "5.18.4",
    Logs: { Audit: true },
    Configurations: { Current: Configuration },
  });
  expect(rebooted.PendingEngineVersion).toBeUndefined();
});

test("changes to ActiveMQ users pend until the maintenance window", async () => {
  const { account, mq, hold } = newAccount();
  hold("newUserPending");
  const { BrokerId } = await mq.createBroker(active);
  const app = { BrokerId, Username: "app" };
  await mq.createUser({ ...app, Password: "second-password", Groups: ["readers"] });
  await refused(mq.createUser({ ...app, Password: "second-password" }), "ConflictException");
  await mq.deleteUser({ BrokerId, Username: "admin" });
  expect((await mq.listUsers({ BrokerId })).Users).toEqual([
    { Username: "admin", PendingChange: "DELETE" },
    { Username: "app", PendingChange: "CREATE" },
  ]);
  await aws.runMaintenanceWindow({ account });
  expect((await mq.describeBroker({ BrokerId })).Users).toEqual([{ Username: "app" }]);
  await mq.updateUser({ ...app, Password: "third-password", ConsoleAccess: true });
  expect(await mq.describeUser(app)).toMatchObject({
    ConsoleAccess: false,
    Pending: { PendingChange: "UPDATE", ConsoleAccess: true, Groups: ["readers"] },
  });
  expect(aws.brokerPassword(BrokerId!, "app")).toBe("second-password");
  await mq.rebootBroker({ BrokerId });
  expect(aws.brokerPassword(BrokerId!, "app")).toBe("third-password");
});

test("endpoints change places with a reboot, during which the broker cannot be deleted", async () => {
  const { mq, hold } = newAccount();
  const { BrokerId } = await mq.createBroker({ ...rabbit, EngineVersion: "4.2" });
  const ports = async () =>
    (await mq.describeBroker({ BrokerId })).BrokerInstances![0]!.Endpoints!.map((url) => new URL(url).port);
  expect(await ports()).toEqual(["16001", "5671"]);
  const finish = hold("brokerRebooting");
  await mq.rebootBroker({ BrokerId });
  await refused(mq.deleteBroker({ BrokerId }), bad, /REBOOT_IN_PROGRESS/);
  finish();
  expect(await ports()).toEqual(["5671", "16001"]);
});

test("an injected fault can make only a deleted broker answer 403", async () => {
  const { mq, account } = newAccount();
  const { BrokerId } = await mq.createBroker(rabbit);
  aws.inject({
    account,
    operation: "DescribeBroker",
    match: () => !aws.inventory({ account }).some(({ id }) => id === BrokerId),
    times: Infinity,
    effect: effects.error("ForbiddenException", 403),
  });
  await mq.describeBroker({ BrokerId });
  await mq.deleteBroker({ BrokerId });
  await refused(mq.describeBroker({ BrokerId }), "ForbiddenException");
  expect((await mq.listBrokers({})).BrokerSummaries).toEqual([]);
});

test("tags are added and removed by ARN", async () => {
  const { mq } = newAccount();
  const { BrokerId, BrokerArn: ResourceArn } = await mq.createBroker({ ...rabbit, Tags: { a: "1", b: "2" } });
  await mq.createTags({ ResourceArn, Tags: { c: "3" } });
  await mq.deleteTags({ ResourceArn, TagKeys: ["a", "b"] });
  expect((await mq.listTags({ ResourceArn })).Tags).toEqual({ c: "3" });
  expect((await mq.describeBroker({ BrokerId })).Tags).toEqual({ c: "3" });
});

test("each update adds a revision, without the elements that the schema lacks", async () => {
  const { mq } = newAccount();
  const { Id: ConfigurationId } = await mq.createConfiguration({ Name: "c", EngineType: "ACTIVEMQ", Tags: { a: "1" } });
  const update = (xml) => mq.updateConfiguration({ ConfigurationId, Data: btoa(xml), Description: "d" });
  await refused(update("<broker><plugins></broker>"), bad, /well-formed/);
  await refused(mq.updateConfiguration({ ConfigurationId, Data: "<broker/>" }), bad, /base64/);
  const { Warnings } = await update('<broker><plugins><shell a=">"><queue/></shell></plugins></broker>');
  expect(Warnings).toEqual([{ ElementName: "shell", Reason: "DISALLOWED_ELEMENT_REMOVED" }]);
  const { Data } = await mq.describeConfigurationRevision({ ConfigurationId, ConfigurationRevision: "2" });
  expect(atob(Data!)).toBe("<broker><plugins></plugins></broker>");
  expect((await mq.listConfigurations({})).Configurations).toMatchObject([
    { Tags: { a: "1" }, LatestRevision: { Revision: 2, Description: "d" } },
  ]);
});

test("a configuration is held by its broker, and the automatic one is not in the inventory", async () => {
  const { mq, names } = newAccount();
  const { Id } = await mq.createConfiguration({ Name: "c", EngineType: "ACTIVEMQ" });
  await refused(mq.createBroker({ ...rabbit, Configuration: { Id } }), bad, /ActiveMQ/);
  const { BrokerId } = await mq.createBroker(active);
  await refused(mq.updateBroker({ BrokerId, Configuration: { Id, Revision: 2 } }), bad, /revision/);
  await mq.updateBroker({ BrokerId, Configuration: { Id } });
  await refused(mq.deleteConfiguration({ ConfigurationId: Id }), "ConflictException");
  expect(names()).toEqual(["Broker events", "User admin", "Configuration c"]);
  await mq.deleteBroker({ BrokerId });
  await mq.deleteConfiguration({ ConfigurationId: Id });
  expect(names()).toEqual([]);
  expect((await mq.listConfigurations({})).Configurations).toMatchObject([{ Name: "events-configuration" }]);
});

test("RabbitMQ keeps its security groups, and its resource shares wait for a reboot", async () => {
  const { mq } = newAccount();
  const { BrokerId } = await mq.createBroker(rabbit);
  await refused(mq.updateBroker({ BrokerId, SecurityGroups: ["sg-1"] }), bad);
  await mq.updateBroker({ BrokerId, ResourceShareArns: ["arn:share"] });
  const shares = async () => (await mq.describeSharedResources({ BrokerId })).SharedResources;
  expect(await shares()).toMatchObject([{ ResourceArn: "arn:share", Status: "PENDING_CREATE" }]);
  await mq.rebootBroker({ BrokerId });
  expect(await shares()).toMatchObject([{ Status: "AVAILABLE" }]);
});
