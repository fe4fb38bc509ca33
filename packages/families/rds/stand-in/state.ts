import type { DBCluster, DBInstance, RDS } from "@aws-sdk/client-rds";
import { AwsError, isVisible, type Lagging, type Scope, type Tags } from "@hawser/stand-in";
import type { ActivityStream } from "./activity-streams.ts";
import type { ReplicatedBackup } from "./backup-replication.ts";
import type { Deployment } from "./blue-green.ts";
import type { ClusterEndpoint } from "./cluster-endpoints.ts";
import { type ClusterChanges, type ClusterSettings, settingsOfMembers } from "./cluster-settings.ts";
import type { ClusterSnapshot } from "./cluster-snapshots.ts";
import { invalidState } from "./errors.ts";
import type { Subscription } from "./event-subscriptions.ts";
import type { GlobalCluster } from "./global-membership.ts";
import { kinds } from "./kinds.ts";
import type { OptionGroup } from "./option-groups.ts";
import type { ParameterGroup } from "./parameter-groups.ts";
import type { Proxy } from "./proxies.ts";
import type { ProxyEndpoint } from "./proxy-endpoints.ts";
import type { ProxyTarget } from "./proxy-targets.ts";
import type { RoleAssociation } from "./roles.ts";
import type { Changes, Settings } from "./settings.ts";
import type { Snapshot } from "./snapshots.ts";
import type { MayBeStale } from "./stale-reads.ts";
import { newOperation, type Operation, Store, type Stored } from "./store.ts";
import type facts from "./service.json";

export type Duration = keyof typeof facts.durations | keyof typeof facts.lags;

export interface Instance extends Lagging, MayBeStale<DBInstance> {
  region: string;
  resourceId: string;
  /** moto's latest answer, over which the rest is laid. */
  base: DBInstance;
  settings: Settings;
  /** Waiting for the maintenance window. */
  deferred: Changes;
  /** `applying` and `password` take effect when the wait is over, and the former security groups are then gone. */
  operation?: Operation & { applying: Changes; password?: string; formerSecurityGroups?: string[] };
  parametersAwaitReboot: boolean;
  clusterParametersAwaitReboot?: boolean;
  password: string | undefined;
  tags: Tags;
  replicaOf?: Instance;
  replicas: Set<Instance>;
  cluster?: Cluster;
  stopped?: boolean;
}

export interface Cluster extends Stored, MayBeStale<DBCluster> {
  resourceId: string;
  /** The part of moto's answer that is kept. */
  base: DBCluster;
  settings: ClusterSettings;
  /** Waiting for the maintenance window. */
  deferred: ClusterChanges;
  /** Takes effect when the operation under way is over. */
  applying: ClusterChanges;
  password: string | undefined;
  /** Works once the operation under way is over. */
  nextPassword?: string;
  /** The ARN of the instance or cluster that it replicates. */
  replicationSource?: string;
  stream?: ActivityStream;
  stopped?: boolean;
}

export interface SubnetGroup extends Lagging {
  name: string;
  description: string;
  subnetIds: string[];
  tags: Tags;
}

export function statusOf(instance: Instance): string {
  return instance.operation?.status ?? (instance.stopped ? "stopped" : "available");
}

export function requireAvailable(instance: Instance): void {
  if (statusOf(instance) === "available") return;
  throw invalidState(`Database instance ${instance.settings.DBInstanceIdentifier} is ${statusOf(instance)}.`);
}

export class RdsState {
  readonly scope: Scope;
  readonly clusters: Store<Cluster>;
  readonly clusterEndpoints: Store<ClusterEndpoint>;
  readonly clusterParameterGroups: Store<ParameterGroup>;
  readonly clusterRoles: Store<RoleAssociation>;
  readonly clusterSnapshots: Store<ClusterSnapshot>;
  readonly deployments: Store<Deployment>;
  readonly globalClusters: Store<GlobalCluster>;
  readonly instanceRoles: Store<RoleAssociation>;
  readonly optionGroups: Store<OptionGroup>;
  readonly parameterGroups: Store<ParameterGroup>;
  readonly proxies: Store<Proxy>;
  readonly proxyEndpoints: Store<ProxyEndpoint>;
  readonly proxyTargets: Store<ProxyTarget>;
  readonly replicatedBackups: Store<ReplicatedBackup>;
  readonly snapshots: Store<Snapshot>;
  readonly subscriptions: Store<Subscription>;
  readonly subnetGroups = new Map<string, SubnetGroup>();
  private readonly all = new Set<Instance>();

  constructor(scope: Scope) {
    this.scope = scope;
    this.clusters = new Store(scope, kinds.cluster);
    this.clusterEndpoints = new Store(scope, kinds.clusterEndpoint);
    this.clusterParameterGroups = new Store(scope, kinds.clusterParameterGroup);
    this.clusterRoles = new Store(scope, kinds.clusterRole);
    this.clusterSnapshots = new Store(scope, kinds.clusterSnapshot);
    this.deployments = new Store(scope, kinds.deployment);
    this.globalClusters = new Store(scope, kinds.globalCluster);
    this.instanceRoles = new Store(scope, kinds.instanceRole);
    this.optionGroups = new Store(scope, kinds.optionGroup);
    this.parameterGroups = new Store(scope, kinds.parameterGroup);
    this.proxies = new Store(scope, kinds.proxy);
    this.proxyEndpoints = new Store(scope, kinds.proxyEndpoint);
    this.proxyTargets = new Store(scope, kinds.proxyTarget);
    this.replicatedBackups = new Store(scope, kinds.replicatedBackup);
    this.snapshots = new Store(scope, kinds.snapshot);
    this.subscriptions = new Store(scope, kinds.subscription);
  }

  get moto(): RDS {
    return this.scope.account.motoClient("rds", this.scope.region) as RDS;
  }

  /** Finishes the operations whose time is up, and gives the instances that are left. */
  instances(): Instance[] {
    this.clusters.all();
    for (const instance of this.all) {
      const { cluster, operation } = instance;
      if (cluster !== undefined) instance.settings = { ...instance.settings, ...settingsOfMembers(cluster.settings) };
      if (!operation?.wait.isOver()) continue;
      instance.settings = { ...instance.settings, ...operation.applying };
      instance.password = operation.password ?? instance.password;
      instance.operation = undefined;
      if (operation.status === "deleting") this.remove(instance);
    }
    return [...this.all];
  }

  add(instance: Instance): void {
    this.all.add(instance);
    instance.replicaOf?.replicas.add(instance);
  }

  begin(instance: Instance, status: string, duration: Duration, applying: Changes = {}): void {
    instance.operation = { ...newOperation(this.scope, status, duration), applying };
  }

  /** By identifier or ARN. */
  instance(name: string, purpose: "read" | "write" = "write"): Instance {
    const identifier = name.replace(/^arn:.*:db:/, "").toLowerCase();
    const found = this.instances().find(({ settings }) => settings.DBInstanceIdentifier === identifier);
    if (found !== undefined && (purpose === "write" || isVisible(found))) return found;
    throw new AwsError("DBInstanceNotFoundFault", `DBInstance ${identifier} not found.`);
  }

  /** A rename holds its new identifier from the moment it is asked for. */
  requireFreeIdentifier(identifier: string): void {
    const taken = this.instances().some(({ settings, deferred, operation }) =>
      [settings, deferred, operation?.applying].some((each) => each?.DBInstanceIdentifier === identifier),
    );
    if (taken) throw new AwsError("DBInstanceAlreadyExistsFault", `DB instance ${identifier} already exists.`);
  }

  requireFreeClusterIdentifier(identifier: string): void {
    const taken = this.clusters
      .all()
      .some(({ settings, deferred, applying }) =>
        [settings, deferred, applying].some((each) => each.DBClusterIdentifier === identifier),
      );
    if (taken) throw new AwsError("DBClusterAlreadyExistsFault", `DB cluster ${identifier} already exists.`);
  }

  runningCluster(name: string): Cluster {
    const cluster = this.clusters.idle(name);
    if (cluster.stopped) throw this.clusters.wrongState(`${cluster.name} is stopped.`);
    return cluster;
  }

  /** The writer comes first. */
  membersOf(cluster: Cluster): Instance[] {
    return this.instances().filter((instance) => instance.cluster === cluster);
  }

  /** Ends what hangs on a database that is being deleted. */
  release(database: Cluster | Instance): void {
    for (const roles of [this.clusterRoles, this.instanceRoles]) roles.removeWhere(({ owner }) => owner === database);
    this.proxyTargets.removeWhere((target) => target.database === database);
    for (const backup of this.everywhere().flatMap(({ replicatedBackups }) => replicatedBackups.all())) {
      backup.retained ||= backup.source === database;
    }
  }

  /** The account's state in every region that it has used. */
  everywhere(): RdsState[] {
    const { account } = this.scope;
    return account.regions.map((region) => account.state(RdsState, region));
  }

  /** A source given as an ARN may be in another region. */
  homeOf(name: string): RdsState {
    const region = name.startsWith("arn:") ? name.split(":")[3] : undefined;
    return region === undefined ? this : this.scope.account.state(RdsState, region);
  }

  private remove(instance: Instance): void {
    this.all.delete(instance);
    instance.replicaOf?.replicas.delete(instance);
    for (const replica of instance.replicas) replica.replicaOf = undefined;
  }
}
