import { expect, test } from "vitest";
import { deleteByTask, readByArn, rolesOfService } from "./hooks.ts";

const roleOf = (service: string, RoleName: string) => {
  const Path = `/aws-service-role/${service}/`;
  return { RoleName, Path, RoleId: RoleName, Arn: `arn:aws:iam::111111111111:role${Path}${RoleName}` };
};

const SCALING = "autoscaling.amazonaws.com";
const TABLES = "dynamodb.application-autoscaling.amazonaws.com";
const roles = [roleOf(SCALING, "ForScaling"), roleOf(SCALING, "ForScaling_web_1"), roleOf(TABLES, "ForApp_Table")];

test.each([
  [SCALING, undefined, [roles[0]]],
  [SCALING, "WEB_1", [roles[1]]],
  [SCALING, "1", []],
  [TABLES, undefined, [roles[2]]],
])("the role of %s with the suffix %s", async (service, customSuffix, expected) => {
  const context: any = { list: () => Promise.resolve(roles), spec: { customSuffix } };
  expect(await rolesOfService!(context, service)).toEqual(expected.map((role) => role!.Arn));
});

test("another account's ARN does not lead to a namesake", async () => {
  const role: any = roles[0];
  const read = (arn: string) => readByArn!({} as any, arn, () => Promise.resolve(role));
  expect([await read(role.Arn), await read(role.Arn.replaceAll("1", "2"))]).toEqual([role, undefined]);
});

test("a delete is sent again only once its task has failed, and the wait says why", async () => {
  const failed = { Status: "FAILED", Reason: { Reason: "In use", RoleUsageList: [{ Resources: ["group/web"] }] } };
  const statuses = [{ Status: "IN_PROGRESS" }, failed, { Status: "IN_PROGRESS" }, { Status: "SUCCEEDED" }];
  const calls: string[] = [];
  const call = (operation: string, { DeletionTaskId }: any) => {
    calls.push(DeletionTaskId ?? operation);
    return Promise.resolve(DeletionTaskId ? statuses.shift() : { DeletionTaskId: `task${calls.length}` });
  };
  const pass = () => deleteByTask!({ call, resource: roleOf(SCALING, "Deleted") } as any, () => Promise.resolve());
  await pass();
  await pass();
  await expect(pass()).rejects.toThrow("In use; it is used by group/web");
  await expect(pass()).rejects.toThrow("group/web");
  await pass();
  expect(calls).toEqual(["DeleteServiceLinkedRole", "task1", "task1", "DeleteServiceLinkedRole", "task4", "task4"]);
});
