/** What the three kinds that attach a policy have in common. */
import { anyCase, type ExternalName, templatedIdentifier } from "@hawser/binding";
import { newEntity, otherChange } from "./errors.ts";

/**
 * `<name>/<policy ARN>`. Older releases of provider-upjet-aws wrote `<name>-<timestamp>`, which tells nothing, so with
 * any other external name the spec says which attachment is meant.
 */
export const attachmentTo = (field: string): ExternalName =>
  templatedIdentifier({
    // `hawser import` looks for a resource under its last parent.
    within: ["policyArn", field],
    render: (place) => `${place[field] ?? ""}/${place.policyArn ?? ""}`,
    parse(externalName) {
      const [, name, policyArn] = /^([^/]+)\/(arn:.+)$/.exec(externalName) ?? [];
      return name === undefined || policyArn === undefined ? undefined : { [field]: name, policyArn };
    },
  });

/** All of the ARN counts: AWS and the account can each have a policy of one name. */
export const attachedPolicy = { read: "PolicyArn", same: anyCase, meaning: (arn: unknown): unknown => arn };

export const attachmentDefaults = { pickFrom: "AttachedPolicies", waitsOn: [newEntity, otherChange] };
