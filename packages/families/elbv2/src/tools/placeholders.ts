import type { Placeholders } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";

const has = (spec: Fields, field: RegExp): boolean => Object.keys(spec).some((name) => field.test(name));

const asName = (objectName: string): string => objectName.replaceAll(".", "-").slice(-32).replace(/^-+/, "");

export const placeholders: Placeholders = {
  kinds: {
    LB: { forProvider: { subnets: ["subnet-0000000000000000a", "subnet-0000000000000000b"] }, namedByAws: true },
    LBTargetGroup: {
      forProvider: (name) => ({
        name: asName(name),
        port: 80,
        protocol: "HTTP",
        targetType: "ip",
        vpcId: "vpc-0000000000000000a",
      }),
      namedByAws: true,
      whySketch: (spec) =>
        spec.targetType === "lambda" || [/^port$/, /^protocol$/, /^vpcId/].every((field) => has(spec, field))
          ? undefined
          : "it needs a port, a protocol and a vpcId",
    },
  },
};
