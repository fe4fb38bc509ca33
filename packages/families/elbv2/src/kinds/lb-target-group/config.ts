import { undefinedOn } from "@hawser/aws";
import { anyCase, byListing, createOnly, defineKind, identifierFromProvider } from "@hawser/binding";
import type { LBTargetGroupTypes } from "../../../generated/lb-target-group.types.ts";
import { resourcePartOf } from "../../arns.ts";
import { createOwn } from "../../creating.ts";
import family from "../../family.ts";
import { attributeFields } from "./attributes.ts";
import { awaitForwarders } from "./forwarders.ts";
import { fitHealthCheck, healthCheckFields } from "./health-check.ts";
import { unlessIdle, withoutIdleFields } from "./idle-fields.ts";
import { stickinessFields } from "./stickiness.ts";

const NOT_FOUND = "TargetGroupNotFoundException";

export default defineKind<LBTargetGroupTypes>(family, "LBTargetGroup", {
  externalName: identifierFromProvider("TargetGroupArn", { sentAs: ["TargetGroupArns"], uniqueBy: "name" }),
  token: "tag",
  create: "CreateTargetGroup",
  read: "DescribeTargetGroups",
  // One ARN that is gone would fail a read of many.
  bulk: byListing({ PageSize: 400 }),
  update: "ModifyTargetGroup",
  delete: "DeleteTargetGroup",
  uses: ["DescribeListeners", "DescribeRules"],
  notFound: [NOT_FOUND],
  waitsOn: [{ code: "ResourceInUseException", for: "its last listener or rule to let go of it" }],
  fields: {
    ...attributeFields,
    ...healthCheckFields,
    ...stickinessFields,
    arn: { read: "TargetGroupArn" },
    arnSuffix: { read: "TargetGroupArn", decode: resourcePartOf },
    name: { read: "TargetGroupName", update: createOnly, keep: { type: "string", required: true } },
    targetType: { default: "instance", update: createOnly },
    targetControlPort: { update: createOnly, zero: "unset" },
    ipAddressType: { update: createOnly, comparedAs: unlessIdle("ipAddressType") },
    port: { update: createOnly, zero: "unset", comparedAs: unlessIdle("port") },
    protocol: { update: createOnly, comparedAs: unlessIdle("protocol") },
    protocolVersion: {
      update: createOnly,
      encode: (version: string) => version.toUpperCase(),
      same: anyCase,
      comparedAs: unlessIdle("protocolVersion"),
    },
    vpcId: { update: createOnly, comparedAs: unlessIdle("vpcId") },
  },
  hooks: {
    async candidates({ call }, name) {
      const answer = await undefinedOn(NOT_FOUND, call("DescribeTargetGroups", { Names: [name] }));
      return answer?.TargetGroups?.flatMap(({ TargetGroupArn }) => TargetGroupArn ?? []) ?? [];
    },
    beforeCreate: withoutIdleFields,
    create(context, standard) {
      fitHealthCheck(context.request, context.request);
      return createOwn(context, standard, "TargetGroup");
    },
    beforeUpdate({ request, resource }) {
      fitHealthCheck(request, resource);
    },
    beforeDelete: awaitForwarders,
  },
});
