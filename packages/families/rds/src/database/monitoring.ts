/** Enhanced Monitoring and Performance Insights. AWS forgets a feature's settings while it is off, and refuses them. */
import { type FieldDefinitions, sameKmsKey } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";
import type { ClusterInstanceTypes } from "../../generated/cluster-instance.types.ts";

interface Switches {
  monitoringInterval?: number;
  performanceInsightsEnabled?: boolean;
}

interface Settings extends Switches {
  monitoringRoleArn?: string;
  performanceInsightsKmsKeyId?: string;
  performanceInsightsRetentionPeriod?: number;
}

interface Sides {
  spec: Switches;
  have: Switches;
  strict: boolean;
}

const sameWhileMonitored = (want: unknown, have: unknown, sides: Sides): boolean =>
  want === have || !(sides.spec.monitoringInterval ?? sides.have.monitoringInterval);

const areInsightsOff = ({ spec, have }: Sides): boolean =>
  !(spec.performanceInsightsEnabled ?? have.performanceInsightsEnabled);

const sameWhileInsightsOn = (want: unknown, have: unknown, sides: Sides): boolean =>
  want === have || areInsightsOff(sides);

const sameKeyWhileInsightsOn = Object.assign(
  (want: unknown, have: unknown, sides: Sides): boolean => sameKmsKey(want, have, sides) || areInsightsOff(sides),
  { surely: sameKmsKey.surely },
);

/** AWS reads the switch without the key as a move to the default key, which it refuses. */
export const INSIGHTS = [
  "performanceInsightsEnabled" as const,
  "performanceInsightsKmsKeyId" as const,
  "performanceInsightsRetentionPeriod" as const,
];

export const monitoring = {
  monitoringInterval: { sendWith: ["monitoringRoleArn"], zero: "notOnCreate" },
  monitoringRoleArn: { same: sameWhileMonitored, sendWith: ["monitoringInterval"] },
  performanceInsightsEnabled: {
    sdk: "EnablePerformanceInsights",
    read: "PerformanceInsightsEnabled",
    sendWith: INSIGHTS,
    zero: "notOnCreate",
  },
  performanceInsightsKmsKeyId: { same: sameKeyWhileInsightsOn, sendWith: INSIGHTS },
  performanceInsightsRetentionPeriod: { same: sameWhileInsightsOn, sendWith: INSIGHTS, zero: "unset" },
} satisfies FieldDefinitions<ClusterInstanceTypes>;

/** For a create. */
export function withoutIdleSettings<T extends Settings>(parameters: T): T {
  return {
    ...parameters,
    ...(parameters.monitoringInterval === 0 && { monitoringRoleArn: undefined }),
    ...(parameters.performanceInsightsEnabled === false && {
      performanceInsightsKmsKeyId: undefined,
      performanceInsightsRetentionPeriod: undefined,
    }),
  };
}

/** For a modify. */
export function dropIdleMembers(request: Fields): void {
  if (request.MonitoringInterval === 0) delete request.MonitoringRoleArn;
  if (request.EnablePerformanceInsights === true) return;
  delete request.PerformanceInsightsKMSKeyId;
  delete request.PerformanceInsightsRetentionPeriod;
}
