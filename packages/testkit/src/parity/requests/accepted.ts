/** Terraform checks some values that the stand-in does not. These take the place of the made-up ones. */
import { isDeepStrictEqual } from "node:util";
import type { Spec } from "./life.ts";

const arns = (service: string, type: string) =>
  [1, 2].map((n) => `arn:aws:${service}:us-east-1:123456789012:${type}/made-up-${n}`);

/** By the field's name, in any kind: its first value and its second. */
const ACCEPTED: Record<string, unknown[]> = {
  apiKeySelectionExpression: ["$context.authorizer.usageIdentifierKey", "$request.header.x-api-key"],
  authorizerPayloadFormatVersion: ["1.0", "2.0"],
  backupTarget: ["region", "outposts"],
  credentialsParameter: arns("ssm", "parameter"),
  customIamInstanceProfile: ["AWSRDSCustomOne", "AWSRDSCustomTwo"],
  domainDnsIps: [
    ["10.0.0.1", "10.0.0.2"],
    ["10.0.0.3", "10.0.0.4"],
  ],
  enabledCloudwatchLogsExports: [["error"], ["audit"]],
  engineLifecycleSupport: ["open-source-rds-extended-support-disabled", "open-source-rds-extended-support"],
  field: ["cpu", "memory"],
  integrationMethod: ["GET", "POST"],
  namespace: arns("servicediscovery", "namespace"),
  networkType: ["DUAL", "IPV4"],
  preferredBackupWindow: ["01:00-02:00", "02:00-03:00"],
  productionListenerRule: arns("elasticloadbalancing", "listener-rule"),
  sessionPinningFilters: [["EXCLUDE_VARIABLE_SETS"], []],
  sizeInGib: [30, 40],
  testListenerRule: arns("elasticloadbalancing", "listener-rule"),
};

const MADE_UP = [1, 2].map((n) => [`made${n}`, [`made${n}`], 10 * n]);

export const withAcceptedValues = (spec: Spec): Spec =>
  JSON.parse(JSON.stringify(spec), (name, value) => {
    const which = MADE_UP.findIndex((forms) => forms.some((form) => isDeepStrictEqual(form, value)));
    return ACCEPTED[name]?.[which] ?? value;
  });
