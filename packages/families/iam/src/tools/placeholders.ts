import type { Placeholders } from "@hawser/binding";

const documentOf = (statement: object): string => JSON.stringify({ Version: "2012-10-17", Statement: [statement] });

export const placeholders: Placeholders = {
  kinds: {
    Group: { forProvider: {} },
    User: { forProvider: {} },
    Policy: {
      forProvider: { policy: documentOf({ Effect: "Allow", Action: "sts:GetCallerIdentity", Resource: "*" }) },
    },
    Role: {
      forProvider: {
        assumeRolePolicy: documentOf({
          Effect: "Allow",
          Principal: { Service: "ec2.amazonaws.com" },
          Action: "sts:AssumeRole",
        }),
      },
    },
  },
};
