import type {
  CapacityProvider,
  Cluster,
  CreateServiceRequest,
  ECS,
  Service,
  ServiceEvent,
  SettingName,
  Tag,
  TaskDefinition,
} from "@aws-sdk/client-ecs";
import { AwsError, type Lagging, type Scope, type Tags, type Wait, withTags } from "@hawser/stand-in";
import type { Rollout } from "./rollouts.ts";

export interface ClusterRecord extends Lagging {
  name: string;
  arn: string;
  cluster: Cluster;
  tags: Tags;
  /** The latest service of each name, in whatever status. */
  services: Map<string, ServiceRecord>;
  createsByToken: Map<string, { request: CreateServiceRequest; record: ServiceRecord }>;
  /** Runs after a change to its capacity providers. */
  attaching?: Wait;
}

export interface ProviderRecord extends Lagging {
  name: string;
  arn: string;
  /** Its update status is the one to report once `updating` is over. */
  provider: CapacityProvider;
  tags: Tags;
  updating?: Wait;
  deleting?: Wait;
}

export interface ServiceRecord extends Lagging {
  name: string;
  arn: string;
  service: Service;
  primary: Rollout;
  /** The last deployment that completed. */
  lastGood?: Rollout;
  events: ServiceEvent[];
  tags: Tags;
  draining?: Wait;
}

export interface Revision extends Lagging {
  family: string;
  number: number;
  arn: string;
  definition: TaskDefinition;
  tags: Tags;
}

export const invalidParameter = (message: string): AwsError => new AwsError("InvalidParameterException", message);
export const clientError = (message: string): AwsError => new AwsError("ClientException", message);

export const pageSizes = { least: 1, most: 100, usual: 100, errorCode: "InvalidParameterException" };

export function nameIn(nameOrArn: string): string {
  return nameOrArn.slice(nameOrArn.lastIndexOf("/") + 1);
}

export function checkName(name: string): void {
  if (!/^[\w-]{1,255}$/.test(name)) throw invalidParameter(`"${name}" is not a valid name.`);
}

export function serviceStatus({ draining }: ServiceRecord): "ACTIVE" | "DRAINING" | "INACTIVE" {
  if (draining === undefined) return "ACTIVE";
  return draining.isOver() ? "INACTIVE" : "DRAINING";
}

export function tagList(tags: Tags): Tag[] {
  return Object.entries(tags).map(([key, value]) => ({ key, value }));
}

export function withTagList(current: Tags, list: Tag[] = []): Tags {
  const added = Object.fromEntries(list.map(({ key = "", value = "" }) => [key, value]));
  if (Object.keys(added).length < list.length) throw invalidParameter("A tag key is given twice.");
  return withTags(current, added, "InvalidParameterException");
}

export class EcsState {
  readonly scope: Scope;
  readonly clusters = new Map<string, ClusterRecord>();
  /** The latest of each name, in whatever status, without the built-in ones. */
  readonly providers = new Map<string, ProviderRecord>();
  readonly settingDefaults = new Map<SettingName, string>();
  /** Oldest first. */
  readonly revisions: Revision[] = [];

  constructor(scope: Scope) {
    this.scope = scope;
  }

  get moto(): ECS {
    return this.scope.account.motoClient("ecs", this.scope.region) as ECS;
  }

  live(): { clusters: ClusterRecord[]; services: ServiceRecord[]; revisions: Revision[]; providers: ProviderRecord[] } {
    const clusters = [...this.clusters.values()].filter(({ cluster }) => cluster.status === "ACTIVE");
    const services = clusters.flatMap((cluster) => [...cluster.services.values()]);
    return {
      clusters,
      providers: [...this.providers.values()].filter(({ deleting }) => !deleting?.isOver()),
      services: services.filter((service) => serviceStatus(service) !== "INACTIVE"),
      revisions: this.revisions.filter(({ definition }) => definition.status === "ACTIVE"),
    };
  }

  /** A deleted cluster can still be read, but not written to. */
  cluster(nameOrArn: string | undefined, status: "ACTIVE" | "any" = "ACTIVE"): ClusterRecord {
    const record = this.clusters.get(nameIn(nameOrArn ?? "default"));
    if (record !== undefined && (status === "any" || record.cluster.status === status)) return record;
    throw new AwsError("ClusterNotFoundException", "Cluster not found.");
  }
}
