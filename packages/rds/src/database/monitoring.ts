/** Enhanced Monitoring and Performance Insights. AWS forgets a feature's settings while it is off, and refuses them. */
import { sameKmsKey } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";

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

function sameWhileInsightsOn(want: unknown, have: unknown, sides: Sides): boolean {
  if (!(sides.spec.performanceInsightsEnabled ?? sides.have.performanceInsightsEnabled)) return true;
  return typeof want === "string" ? sameKmsKey(want, have, sides) : want === have;
}

/** AWS reads the switch without the key as a move to the default key, which it refuses. */
export const INSIGHTS = [
  "performanceInsightsEnabled" as const,
  "performanceInsightsKmsKeyId" as const,
  "performanceInsightsRetentionPeriod" as const,
];

const insightsSetting = { same: sameWhileInsightsOn, sendWith: INSIGHTS };

export const monitoring = {
  monitoringInterval: { sendWith: ["monitoringRoleArn" as const] },
  monitoringRoleArn: { sendWith: ["monitoringInterval" as const], same: sameWhileMonitored },
  performanceInsightsEnabled: {
    sdk: "EnablePerformanceInsights",
    read: "PerformanceInsightsEnabled",
    sendWith: INSIGHTS,
  },
  performanceInsightsKmsKeyId: insightsSetting,
  performanceInsightsRetentionPeriod: insightsSetting,
};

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
