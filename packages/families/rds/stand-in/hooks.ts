import { arnIn, atMostOne, type Controls, type Scope, type Where } from "@hawser/stand-in";
import { upgradedVersion } from "./engines.ts";
import { otherZone } from "./instance-view.ts";
import { type Cluster, type Instance, RdsState } from "./state.ts";
import { resolveStorage } from "./storage.ts";

/** What AWS does by itself. Each acts at once, logs no call, and takes an identifier or a resource id. */
export interface RdsHooks {
  /** Of an Instance, or of a Cluster and so its members. */
  upgradeMinorVersion(database: string, version: string): void;
  autoscaleStorage(instance: string, size: number): void;
  /** Moves a Multi-AZ Instance to its other zone. */
  failOver(instance: string): void;
  /** AWS Backup sets an Instance's or a Cluster's retention, and from then on no modify may ask for another. */
  takeOverBackups(database: string, retentionDays: number): void;
}

function databasesNamed({ account, region }: Scope, name: string): (Cluster | Instance)[] {
  const rds = account.state(RdsState, region);
  const standalone = rds.instances().filter(({ cluster }) => cluster === undefined);
  return [...standalone, ...rds.clusters.all()].filter(
    (each) =>
      each.resourceId === name ||
      ("name" in each ? each.name : each.settings.DBInstanceIdentifier) === name.toLowerCase(),
  );
}

export interface Hooks {
  rds(where?: Where): RdsHooks;
  /** The password that works now for the Instance or Cluster with this identifier or resource id. */
  masterPassword(database: string, where?: Where): string | undefined;
  /** Makes a restore take its source's tags even when the call brings its own. */
  setRestoresAlwaysInheritTags(always: boolean, account?: string): void;
}

export default ({ scopes, setOptions }: Controls): Hooks => ({
  rds: (where) => rdsHooks(scopes(where)),
  masterPassword: (name, where) =>
    atMostOne(
      scopes(where).flatMap((scope) => databasesNamed(scope, name)[0]?.password ?? []),
      name,
    ),
  setRestoresAlwaysInheritTags: (always, account) => setOptions({ restoresAlwaysInheritTags: always }, account),
});

function rdsHooks(scopes: Scope[]): RdsHooks {
  const database = (name: string): Cluster | Instance => {
    const [found, ...others] = scopes.flatMap((scope) => databasesNamed(scope, name));
    if (found === undefined || others.length > 0) throw new Error(`"${name}" does not name exactly one database.`);
    return found;
  };
  const instance = (name: string): Instance => {
    const found = database(name);
    if ("name" in found) throw new Error(`"${name}" is a cluster.`);
    return found;
  };
  return {
    upgradeMinorVersion: (name, version) => {
      const found = database(name);
      const { Engine, EngineVersion } = found.settings;
      found.settings = { ...found.settings, EngineVersion: upgradedVersion(Engine, EngineVersion, version, false) };
    },
    autoscaleStorage: (name, size) => {
      const found = instance(name);
      const { AllocatedStorage, MaxAllocatedStorage = 0 } = found.settings;
      if (size <= AllocatedStorage || size > MaxAllocatedStorage)
        throw new Error(`"${name}" cannot autoscale to ${size} GiB.`);
      const grown = { ...found.settings, AllocatedStorage: size };
      found.settings = { ...grown, ...resolveStorage({}, grown), MaxAllocatedStorage };
    },
    takeOverBackups: (name, BackupRetentionPeriod) => {
      const found = database(name);
      const home = scopes.find((scope) => databasesNamed(scope, name).includes(found));
      const point = `recovery-point:continuous:${found.resourceId.toLowerCase()}`;
      const AwsBackupRecoveryPointArn = home && arnIn(home, "backup", point);
      found.settings = { ...found.settings, BackupRetentionPeriod, AwsBackupRecoveryPointArn };
    },
    failOver: (name) => {
      const found = instance(name);
      if (!found.settings.MultiAZ) throw new Error(`"${name}" is not Multi-AZ.`);
      found.settings = {
        ...found.settings,
        AvailabilityZone: otherZone(found.region, found.settings.AvailabilityZone),
      };
    },
  };
}
