/**
 * The types of the timings and hooks of RDS, ECS, MQ and API Gateway. Their stand-ins implement them, and the
 * sandbox cannot import their types. Nothing is added here: a newer hook's type comes from its family.
 */
import type { Timing as AnyTiming, Where } from "@hawser/stand-in";

export interface Timing extends AnyTiming {
  instanceCreating: number;
  /** Also covers a reboot, a rename and a promotion. */
  instanceModifying: number;
  /** How long a database keeps its status after a modify, with the changes only pending. The work begins afterwards. */
  modifyStarting: number;
  /** How long reads describe a database as it was before a modify or a reboot, with nothing pending. */
  staleReads: number;
  instanceDeleting: number;
  snapshotCreating: number;
  brokerCreating: number;
  brokerRebooting: number;
  brokerDeleting: number;
  /**
   * How long a broker's new user waits if no reboot comes. In AWS that is for ever. One that needed no reboot is
   * deleted without one too.
   */
  newUserPending: number;
  /** How long a deployment whose tasks start is in progress. */
  serviceDeploying: number;
  /** How long a deployment's tasks go on failing before a circuit breaker trips. */
  tasksFailing: number;
  /** How long the failed deployment is listed beside the one that takes its place. */
  serviceRollingBack: number;
  serviceDraining: number;
  deploymentPending: number;
  domainNameUpdating: number;
  vpcLinkPending: number;
  vpcLinkDeleting: number;
  capacityProviderUpdating: number;
  capacityProviderDeleting: number;
  clusterAttaching: number;
}

/** A task must fit every member that is given. */
export interface TaskMatch {
  /** The image of any of its containers. */
  image?: string;
  /** An ARN, a `family:revision`, or a family for all its revisions. */
  taskDefinition?: string;
}

/** What AWS does by itself. Each acts at once, logs no call, and takes an identifier or a resource id. */
interface RdsHooks {
  /** Of an Instance, or of a Cluster and so its members. */
  upgradeMinorVersion(database: string, version: string): void;
  autoscaleStorage(instance: string, size: number): void;
  /** Moves a Multi-AZ Instance to its other zone. */
  failOver(instance: string): void;
  /** AWS Backup sets an Instance's or a Cluster's retention, and from then on no modify may ask for another. */
  takeOverBackups(database: string, retentionDays: number): void;
}

export interface ReleasedHooks {
  /** Makes a restore take its source's tags even when the call brings its own. */
  setRestoresAlwaysInheritTags(always: boolean, account?: string): void;
  /** Makes API Gateway refuse a write to an API while another write to it awaits its answer. */
  setOverlappingWritesConflict(conflict: boolean, account?: string): void;
  /** The password that works now for the Instance or Cluster with this identifier or resource id. */
  masterPassword(instance: string, where?: Where): string | undefined;
  /** The password that works now for a user of the Broker with this name or id. */
  brokerPassword(broker: string, username: string, where?: Where): string | undefined;
  /** Makes the changes to a database that AWS makes by itself. */
  rds(where?: Where): RdsHooks;
  /** Keeps matching ECS tasks from starting, until it is removed. Tasks that already run go on running. */
  failTasks(match: TaskMatch, where?: Where): { remove(): void };
  /** Moves the CODE_DEPLOY Service with this name or ARN to another target group, as CodeDeploy does. */
  swapTargetGroup(service: string, targetGroupArn: string, where?: Where): void;
}
