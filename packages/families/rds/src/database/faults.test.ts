import { expect, test } from "vitest";
import { failedParts } from "./faults.ts";

test("each failed part of an available database is named", () => {
  const resource = {
    DBParameterGroups: [{ DBParameterGroupName: "tuned", ParameterApplyStatus: "failed-to-apply" }],
    OptionGroupMemberships: [{ OptionGroupName: "audit", Status: "failed" }],
    DomainMemberships: [{ FQDN: "corp.example.com", Status: "failed" }],
    StatusInfos: [{ Normal: false, Status: "error", Message: "Duplicate entry" }],
    MasterUserSecret: { SecretStatus: "impaired" },
  };
  expect(failedParts({ resource })).toEqual([
    "AWS failed to apply parameter group tuned",
    "AWS failed to apply option group audit",
    "the database failed to join directory corp.example.com",
    'AWS reports replication as "error": Duplicate entry',
    expect.stringContaining("cannot rotate the managed password"),
  ]);
});

test("parts that are only under way are not", () => {
  const resource = {
    DBParameterGroups: [{ ParameterApplyStatus: "pending-reboot" }],
    OptionGroupMemberships: [{ Status: "pending-apply" }],
    DomainMemberships: [{ Status: "pending-join" }],
    StatusInfos: [{ Normal: true, Status: "replicating" }],
    MasterUserSecret: { SecretStatus: "rotating" },
  };
  expect(failedParts({ resource })).toEqual([]);
});
