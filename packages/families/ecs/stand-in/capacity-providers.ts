import type {
  CapacityProvider,
  CreateCapacityProviderRequest,
  DeleteCapacityProviderRequest,
  DescribeCapacityProvidersRequest,
  DescribeCapacityProvidersResponse,
  ManagedInstancesProvider,
  UpdateCapacityProviderRequest,
} from "@aws-sdk/client-ecs";
import { arnIn, type Checked, fromMoto, isVisible, page, Replay } from "@hawser/stand-in";
import { builtInProviders, checkScaling, isBuiltIn, isUsedByService } from "./capacity-rules.ts";
import {
  checkName,
  clientError,
  type EcsState,
  invalidParameter,
  nameIn,
  pageSizes,
  type ProviderRecord,
  tagList,
  withTagList,
} from "./state.ts";

interface Answer {
  capacityProvider: CapacityProvider;
}

const arnOf = ({ scope }: EcsState, name: string): string => arnIn(scope, "ecs", `capacity-provider/${name}`);

function status({ provider, updating, deleting }: ProviderRecord): CapacityProvider {
  if (deleting?.isOver()) return { status: "INACTIVE", updateStatus: "DELETE_COMPLETE" };
  if (deleting) return { status: provider.cluster ? "DEPROVISIONING" : "ACTIVE", updateStatus: "DELETE_IN_PROGRESS" };
  if (updating?.isOver() !== false) return { status: "ACTIVE" };
  return provider.updateStatus === "CREATE_COMPLETE"
    ? { status: "PROVISIONING", updateStatus: "CREATE_IN_PROGRESS" }
    : { status: "ACTIVE", updateStatus: "UPDATE_IN_PROGRESS" };
}

function view(record: ProviderRecord): CapacityProvider {
  return { ...record.provider, ...status(record), tags: record.deleting?.isOver() ? [] : tagList(record.tags) };
}

function findActive(ecs: EcsState, nameOrArn: string): ProviderRecord {
  const name = nameIn(nameOrArn);
  if (isBuiltIn(name)) throw invalidParameter(`${name} is built in and cannot be changed.`);
  const record = ecs.live().providers.find((each) => each.name === name);
  if (record === undefined) throw clientError("The specified capacity provider does not exist.");
  return record;
}

function managedInstancesWith(
  current: ManagedInstancesProvider | undefined,
  changes: object & { instanceLaunchTemplate: object | undefined },
): ManagedInstancesProvider {
  const template = {
    capacityOptionType: "ON_DEMAND",
    ...current?.instanceLaunchTemplate,
    ...changes.instanceLaunchTemplate,
  };
  return {
    ...current,
    ...changes,
    instanceLaunchTemplate: template as ManagedInstancesProvider["instanceLaunchTemplate"],
  };
}

/** What depends on the provider's type. moto knows only Auto Scaling groups. */
async function createByType(ecs: EcsState, input: CreateCapacityProviderRequest): Promise<CapacityProvider> {
  const { name, cluster, autoScalingGroupProvider: group, managedInstancesProvider: instances } = input;
  if (instances !== undefined && group === undefined && cluster !== undefined) {
    return {
      type: "MANAGED_INSTANCES",
      cluster: ecs.cluster(cluster).name,
      managedInstancesProvider: managedInstancesWith(undefined, instances),
      updateStatus: "CREATE_COMPLETE",
    };
  }
  if (group === undefined || instances !== undefined || cluster !== undefined) {
    throw invalidParameter("Give either an Auto Scaling group, or managed instances and their cluster.");
  }
  checkScaling(group);
  const groups = ecs.live().providers.map(({ provider }) => provider.autoScalingGroupProvider?.autoScalingGroupArn);
  if (groups.includes(group.autoScalingGroupArn)) throw clientError("Another capacity provider uses this group.");
  const { capacityProvider } = await ecs.moto.createCapacityProvider({ name, autoScalingGroupProvider: group });
  const completed = fromMoto(capacityProvider?.autoScalingGroupProvider);
  return { type: "EC2_AUTOSCALING", autoScalingGroupProvider: { managedDraining: "ENABLED", ...completed } };
}

export async function createCapacityProvider(
  ecs: EcsState,
  input: Checked<CreateCapacityProviderRequest, "name">,
): Promise<Answer> {
  const { name } = input;
  checkName(name);
  if (/^(aws|ecs|fargate)/i.test(name)) throw invalidParameter("The name cannot start with aws, ecs or fargate.");
  if (ecs.live().providers.some((each) => each.name === name)) {
    throw clientError("The specified capacity provider already exists.");
  }
  const tags = withTagList({}, input.tags);
  const arn = arnOf(ecs, name);
  const provider = { name, capacityProviderArn: arn, ...(await createByType(ecs, input)) };
  const { clock } = ecs.scope.account;
  const updating = provider.cluster === undefined ? undefined : clock.start("capacityProviderUpdating");
  const record: ProviderRecord = { name, arn, provider, tags, updating, lag: clock.start("readLag") };
  ecs.providers.set(name, record);
  return { capacityProvider: view(record) };
}

export function describeCapacityProviders(
  ecs: EcsState,
  input: DescribeCapacityProvidersRequest,
): DescribeCapacityProvidersResponse {
  const names = input.capacityProviders?.map(nameIn) ?? [];
  if (names.length > 100) throw invalidParameter("At most 100 capacity providers can be described at once.");
  const cluster = input.cluster === undefined ? undefined : ecs.cluster(input.cluster);
  const all = [
    ...builtInProviders.map((name): CapacityProvider => ({
      name,
      type: name,
      capacityProviderArn: arnOf(ecs, name),
      status: "ACTIVE",
      tags: [],
    })),
    ...[...ecs.providers.values()].filter(isVisible).map(view),
  ];
  const found = all
    .filter(({ name = "", status }) => (names.length === 0 ? status !== "INACTIVE" : names.includes(name)))
    .filter(
      (each) =>
        !cluster || each.cluster === cluster.name || cluster.cluster.capacityProviders?.includes(each.name ?? ""),
    );
  const sizes = { ...pageSizes, most: 10, usual: 10 };
  const { items, next } = page(found, ({ name = "" }) => name, sizes, {
    token: input.nextToken,
    size: input.maxResults,
  });
  return {
    capacityProviders: items.map((each) => (input.include?.includes("TAGS") ? each : { ...each, tags: [] })),
    failures: names
      .filter((name) => !found.some((each) => each.name === name))
      .map((name) => ({ arn: arnOf(ecs, name), reason: "MISSING" })),
    nextToken: next,
  };
}

export async function updateCapacityProvider(
  ecs: EcsState,
  input: Checked<UpdateCapacityProviderRequest, "name">,
): Promise<Answer> {
  const record = findActive(ecs, input.name);
  const { provider, name } = record;
  const { autoScalingGroupProvider: group, managedInstancesProvider: instances } = input;
  if (record.deleting) throw clientError("The capacity provider is being deleted.");
  if (group && !instances && provider.autoScalingGroupProvider) {
    const current = provider.autoScalingGroupProvider;
    const updated = { ...current, ...group, managedScaling: { ...current.managedScaling, ...group.managedScaling } };
    checkScaling(updated);
    await ecs.moto.updateCapacityProvider({ name, autoScalingGroupProvider: group });
    provider.autoScalingGroupProvider = updated;
  } else if (instances && !group && provider.managedInstancesProvider) {
    provider.managedInstancesProvider = managedInstancesWith(provider.managedInstancesProvider, instances);
  } else {
    throw invalidParameter("Give the settings of the capacity provider's own type, and no others.");
  }
  record.provider = { ...provider, updateStatus: "UPDATE_COMPLETE", updateStatusReason: undefined };
  record.updating = ecs.scope.account.clock.start("capacityProviderUpdating");
  return { capacityProvider: view(record) };
}

export async function deleteCapacityProvider(
  ecs: EcsState,
  input: Checked<DeleteCapacityProviderRequest, "capacityProvider">,
): Promise<Answer | Replay<Answer>> {
  const record = findActive(ecs, input.capacityProvider);
  const { name, provider } = record;
  if (record.deleting) return new Replay({ capacityProvider: view(record) });
  const user = ecs
    .live()
    .clusters.find((each) => each.cluster.capacityProviders?.includes(name) === true || isUsedByService(each, name));
  record.updating = undefined;
  provider.updateStatusReason = user && `The capacity provider is still associated with the cluster ${user.name}.`;
  if (user !== undefined) {
    // The call succeeds, and only a later read shows that the delete did not.
    provider.updateStatus = "DELETE_FAILED";
    return { capacityProvider: { ...view(record), updateStatus: "DELETE_IN_PROGRESS", updateStatusReason: undefined } };
  }
  if (provider.autoScalingGroupProvider) await ecs.moto.deleteCapacityProvider({ capacityProvider: name });
  record.deleting = ecs.scope.account.clock.start("capacityProviderDeleting");
  return { capacityProvider: view(record) };
}
