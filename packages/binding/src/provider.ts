import { AwsConnector, type AwsConnectorOptions, type RateLimit, scaleLimits, type Sdk } from "@hawser/aws";
import { type Conversion, type Host, managedWorkload, runProvider, type Workload } from "@hawser/runtime";
import type { FamilySettings } from "./config/profile.ts";
import type { Paging } from "./table/table.ts";
import type { BoundKind } from "./engine/object-session.ts";
import { managedKind } from "./engine/managed-kind.ts";
import { ParentLocks } from "./engine/parent-locks.ts";

/** A family as the generator emits it. */
export interface Family {
  name: string;
  sdk: Sdk;
  kinds: BoundKind[];
  conversions: Conversion[];
  rateLimits?: RateLimit[];
  profile?: FamilySettings;
  /** For each operation of the service that has pages. */
  paging?: Record<string, Paging>;
  /** What comes before the colon in its IAM actions. */
  iamPrefix?: string;
}

/** What any connector to the family's service needs. */
export function serviceOf({
  name,
  sdk,
  profile,
}: Family): Pick<AwsConnectorOptions, "service" | "sdk" | "regionless" | "clientOptions"> {
  return {
    service: profile?.service ?? name,
    sdk,
    regionless: profile?.regionless,
    clientOptions: profile?.clientOptions,
  };
}

export function familyWorkload(host: Host, family: Family, aws: Partial<AwsConnectorOptions> = {}): Workload {
  const connector = new AwsConnector({
    ...serviceOf(family),
    rateLimits: scaleLimits(family.rateLimits ?? [], host.options.awsRateScale),
    onCall({ service, serviceId = service, operation, errorClass }) {
      host.metrics.awsCall(host.options.metricsServiceIds ? serviceId : service, operation);
      host.metrics.awsRequest({ service: serviceId, operation, result: errorClass ?? "success" });
    },
    ...aws,
  });
  const locks = new ParentLocks();
  const kinds = family.kinds.map((bound) => managedKind(bound, connector, host, locks));
  const workload = managedWorkload(host, kinds);
  return {
    ...workload,
    async stop() {
      await workload.stop();
      connector.close();
    },
  };
}

export function runFamily(family: Family): Promise<void> {
  const { name, conversions } = family;
  return runProvider({ name, conversions, workload: (host) => familyWorkload(host, family) });
}
