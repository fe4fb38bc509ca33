/** A role of an instance or a cluster, which AWS lists inside its owner. */
import type { DBClusterRole as Role } from "@aws-sdk/client-rds";
import type { KindConfig } from "@hawser/binding";
import { type Fields, InProgress, type Place } from "@hawser/runtime";

export const ROLE_STATES: NonNullable<KindConfig["states"]> = {
  member: "Status",
  creating: ["PENDING"],
  ready: ["ACTIVE"],
  failed: ["INVALID"],
  gone: ["DELETED"],
};

export const roleHooks = {
  isItem: ({ RoleArn }: Role, { place }: { place: Place }): boolean => RoleArn === place.roleArn,

  /** AWS removes a role only under the feature that it was added for, whatever the spec says by now. */
  beforeDelete({ resource: { Status, FeatureName } }: { resource: Role }): Fields {
    // A role on its way out is pending too, and must not be removed again on every pass.
    if (Status === "PENDING") throw new InProgress("AWS to finish adding or removing the role");
    return { FeatureName };
  },
};
