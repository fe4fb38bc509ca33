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
  /** The client of the profile's `second` service, whose commands are in `sdk`. */
  SecondClient?: Sdk["Client"];
  kinds: BoundKind[];
  conversions: Conversion[];
  rateLimits?: RateLimit[];
  profile?: FamilySettings;
  /** For each operation of the service that has pages. */
  paging?: Record<string, Paging>;
  /** What comes before the colon in its IAM actions. */
  iamPrefix?: string;
}

/** What any connector to the family's service needs. It keeps to `rateScale` times AWS's limits, or to none. */
export function serviceOf(
  { name, sdk, SecondClient: Client, profile, rateLimits = [] }: Family,
  rateScale = 0,
): Pick<AwsConnectorOptions, "service" | "sdk" | "second" | "regionless" | "clientOptions" | "rateLimits"> {
  const { second } = profile ?? {};
  return {
    rateLimits: scaleLimits(rateLimits, rateScale),
    second: second && Client && { ...second, Client, rateLimits: scaleLimits(second.rateLimits ?? [], rateScale) },
    service: profile?.service ?? name,
    sdk,
    regionless: profile?.regionless,
    clientOptions: profile?.clientOptions,
  };
}

export function familyWorkload(host: Host, family: Family, aws: Partial<AwsConnectorOptions> = {}): Workload {
  const connector = new AwsConnector({
    ...serviceOf(family, host.options.awsRateScale),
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
