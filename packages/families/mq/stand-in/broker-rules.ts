import type {
  AuthenticationStrategy,
  CreateBrokerRequest,
  DataReplicationMode,
  UpdateBrokerRequest,
  User,
  WeeklyStartTime,
} from "@aws-sdk/client-mq";
import { compareVersions, expandVersion, given, pick, startsWithVersion } from "@hawser/stand-in";
import { badRequest, type Broker, type RebootSettings, rebootSettings } from "./state.ts";

type Engine = Broker["engine"];

/** From `managedFrom` on, AWS picks the patch version and insists on upgrading it. */
const versions = {
  ActiveMQ: { usual: "5.18.4", managedFrom: "5.18" },
  RabbitMQ: { usual: "3.13.7", managedFrom: "3.13" },
};

const deploymentModes = {
  ActiveMQ: ["SINGLE_INSTANCE", "ACTIVE_STANDBY_MULTI_AZ"],
  RabbitMQ: ["SINGLE_INSTANCE", "CLUSTER_MULTI_AZ"],
};

export function engineOf(type: string): Engine {
  const engine = (["ActiveMQ", "RabbitMQ"] as const).find((name) => name.toUpperCase() === type.toUpperCase());
  if (engine === undefined) throw badRequest(`${type} is not an engine type.`);
  return engine;
}

/** The version that a broker now on `current` reports after being asked for `wanted`. */
export function resolveVersion(
  engine: Engine,
  wanted: string | undefined,
  autoUpgrade: boolean,
  current?: string,
): string {
  const { usual, managedFrom } = versions[engine];
  const isManaged = (version: string): boolean => compareVersions(version, managedFrom) >= 0;
  let version = current ?? usual;
  if (wanted !== undefined) {
    if (!(isManaged(wanted) ? /^\d+\.\d+$/ : /^\d+\.\d+(\.\d+)?$/).test(wanted)) {
      throw badRequest(`${wanted} is not a ${engine} version that can be asked for.`);
    }
    if (!startsWithVersion(version, wanted)) version = expandVersion(wanted, usual);
  }
  if (current !== undefined && compareVersions(version, current) < 0)
    throw badRequest("A broker cannot be downgraded.");
  if (isManaged(version) && !autoUpgrade) throw badRequest(`${engine} ${version} needs AutoMinorVersionUpgrade.`);
  return version;
}

/** A configuration reports its version as it was asked for. */
export function versionOfConfiguration(engine: Engine, wanted: string | undefined): string {
  const resolved = resolveVersion(engine, wanted, true);
  return wanted ?? resolved.replace(/\.\d+$/, "");
}

export function checkStrategy(engine: Engine, strategy = "SIMPLE"): void {
  if (strategy.toUpperCase() === (engine === "RabbitMQ" ? "LDAP" : "CONFIG_MANAGED")) {
    throw badRequest(`${engine} has no authentication strategy ${strategy}.`);
  }
}

export function checkUser({ Username = "", Password, Groups = [] }: User): void {
  if (!/^[\w.~-]{2,100}$/.test(Username)) throw badRequest(`"${Username}" is not a valid username.`);
  if (Groups.length > 20) throw badRequest("A user can be in at most 20 groups.");
  if (Password !== undefined && (Password.length < 12 || new Set(Password).size < 4 || /[,:=]/.test(Password))) {
    throw badRequest("A password needs 12 characters, 4 of them distinct, and no comma, colon or equals sign.");
  }
}

/** The rules that creating and updating share. */
export function checkMembers(
  engine: Engine,
  isPublic: boolean,
  input: CreateBrokerRequest | UpdateBrokerRequest,
): void {
  const { SecurityGroups: groups, HostInstanceType: type } = input;
  if (type?.startsWith("mq.") === false) throw badRequest(`${type} is not an instance type.`);
  if (groups !== undefined && (groups.length < 1 || groups.length > 5))
    throw badRequest("Give 1 to 5 security groups.");
  checkStrategy(engine, input.AuthenticationStrategy);
  if (engine !== "RabbitMQ") return;
  if (input.LdapServerMetadata !== undefined) throw badRequest("RabbitMQ takes no LDAP server metadata.");
  if (input.DataReplicationMode?.toUpperCase() === "CRDR") throw badRequest("RabbitMQ has no data replication.");
  if (input.Logs?.Audit !== undefined) throw badRequest("RabbitMQ has no audit log.");
  if (isPublic && groups !== undefined) throw badRequest("A public RabbitMQ broker has no security groups.");
}

export function checkCreate(engine: Engine, input: CreateBrokerRequest): void {
  const { BrokerName = "", DeploymentMode = "", SubnetIds, Users = [] } = input;
  if (!/^[\w-]{1,50}$/.test(BrokerName)) throw badRequest(`"${BrokerName}" is not a valid broker name.`);
  if (!deploymentModes[engine].includes(DeploymentMode)) throw badRequest(`${engine} cannot run as ${DeploymentMode}.`);
  const subnets = DeploymentMode === "SINGLE_INSTANCE" ? 1 : 2;
  if (DeploymentMode !== "CLUSTER_MULTI_AZ" && SubnetIds?.length && SubnetIds.length !== subnets) {
    throw badRequest(`${DeploymentMode} needs exactly ${subnets} subnet(s).`);
  }
  const simple = (input.AuthenticationStrategy ?? "SIMPLE").toUpperCase() === "SIMPLE";
  if (input.AuthenticationStrategy?.toUpperCase() === "LDAP" && input.LdapServerMetadata === undefined) {
    throw badRequest("LDAP authentication needs LdapServerMetadata.");
  }
  if (simple && Users.length === 0) throw badRequest("The broker needs a user.");
  if (engine === "RabbitMQ" && Users.length > 1) throw badRequest("A RabbitMQ broker takes one user.");
  if (engine === "RabbitMQ" && input.StorageType?.toUpperCase() === "EFS") throw badRequest("RabbitMQ needs EBS.");
  if (DeploymentMode === "CLUSTER_MULTI_AZ" && input.HostInstanceType === "mq.t3.micro") {
    throw badRequest("A cluster cannot run on mq.t3.micro.");
  }
  if (input.DataReplicationMode?.toUpperCase() === "CRDR" && input.DataReplicationPrimaryBrokerArn === undefined) {
    throw badRequest("A replica broker needs DataReplicationPrimaryBrokerArn.");
  }
  Users.forEach(checkUser);
  checkMembers(engine, input.PubliclyAccessible === true, input);
}

/** The request's settings that need a reboot, spelt as AWS reports them. */
export function requestedSettings(input: RebootSettings): RebootSettings {
  const { AuthenticationStrategy: strategy, Configuration: configuration } = input;
  return given({
    ...pick(input, rebootSettings),
    AuthenticationStrategy: strategy?.toLowerCase() as AuthenticationStrategy | undefined,
    DataReplicationMode: input.DataReplicationMode?.toUpperCase() as DataReplicationMode | undefined,
    Configuration: configuration && { Revision: 1, ...configuration },
  });
}

export function normalWindow(window: WeeklyStartTime): WeeklyStartTime {
  return { TimeZone: "UTC", ...window, DayOfWeek: window.DayOfWeek?.toUpperCase() as WeeklyStartTime["DayOfWeek"] };
}
