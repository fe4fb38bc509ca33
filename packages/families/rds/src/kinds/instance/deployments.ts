/** Finding an instance's blue/green deployment, following its switchover and clearing away what is left of it. */
import type { BlueGreenDeployment, DBInstance } from "@aws-sdk/client-rds";
import { type Context, nameOf, type ResourceContext } from "@hawser/binding";
import { InProgress } from "@hawser/runtime";
import type { InstanceTypes as Types } from "../../../generated/instance.types.ts";

/** Marks our deployments, which we clear away even after `blueGreenUpdate` has been switched off. */
export const OUR_TAG = { Key: "hawser.dev/blue-green", Value: "true" };

const MAX_NAME = 60;
/** What a switchover adds to the name of the instance that it retires. */
const RETIRED = /-old\d+$/;

/** Marks an instance that was read beside a switched deployment, which is still to be cleared away. */
const untidy = (instance: DBInstance): DBInstance & { untidy: true } => ({ ...instance, untidy: true });

export const isTidy = (instance: DBInstance): boolean => !("untidy" in instance);

export const isEnabled = ({ spec }: Context<Types>): boolean => spec.blueGreenUpdate?.enabled === true;

export const isSwitched = (deployment?: BlueGreenDeployment): boolean => deployment?.Status === "SWITCHOVER_COMPLETED";

/** The identifier, as upstream has it, so that either provider's deployment is found again. */
export const deploymentName = (identifier: string): string => identifier.slice(0, MAX_NAME).replace(/-$/, "");

const codeOf = (error: unknown): string => (error instanceof Error && "code" in error ? String(error.code) : "");

/**
 * The deployment from or to the instance that bears this identifier. Unless it is `needed`, a role that may not see
 * deployments is taken to have none, so that only those who use them need the permission.
 */
export async function deploymentOf(
  context: Context<Types>,
  identifier: string,
  { needed = false } = {},
): Promise<BlueGreenDeployment | undefined> {
  const Filters = [{ Name: "blue-green-deployment-name", Values: [deploymentName(identifier)] }];
  const found = await context.call("DescribeBlueGreenDeployments", { Filters }).catch((error: unknown) => {
    const code = codeOf(error);
    if (code === "BlueGreenDeploymentNotFoundFault" || (!needed && code.startsWith("AccessDenied"))) return undefined;
    throw error;
  });
  return found?.BlueGreenDeployments?.find(({ Source = "", TagList = [] }) => {
    const isOurs = isEnabled(context) || TagList.some(({ Key }) => Key === OUR_TAG.Key);
    return isOurs && [nameOf(Source), nameOf(Source).replace(RETIRED, "")].includes(identifier);
  });
}

export async function instanceAt({ call }: Context<Types>, arn: string | undefined): Promise<DBInstance | undefined> {
  if (arn === undefined) return undefined;
  const { DBInstances } = await call("DescribeDBInstances", { Filters: [{ Name: "db-instance-id", Values: [arn] }] });
  return DBInstances?.[0];
}

/** The instance that now does the work of `held`, which is undefined if its id names none any more. */
export async function followSwitchover(context: Context<Types>, held?: DBInstance): Promise<DBInstance | undefined> {
  const known = [context.spec.identifier?.toLowerCase(), context.status.identifier];
  const name = held?.DBInstanceIdentifier ?? known[0] ?? known[1];
  if (name === undefined) return held;
  // An object that has only ever known a retired instance by that name means it, and not its successor.
  const formerName = name.replace(RETIRED, "");
  if (held && formerName !== name && known[0] !== name && known.includes(formerName)) {
    return successorOf(context, held, formerName);
  }

  const deployment = isEnabled(context) ? await deploymentOf(context, name) : undefined;
  if (!isSwitched(deployment)) return held;
  const current = held ?? (await instanceAt(context, deployment?.Target));
  return current && untidy(current);
}

async function successorOf(context: Context<Types>, blue: DBInstance, formerName: string): Promise<DBInstance> {
  const deployment = await deploymentOf(context, formerName, { needed: isEnabled(context) });
  const green = isSwitched(deployment) ? await instanceAt(context, deployment?.Target) : undefined;
  if (green && deployment?.Source === blue.DBInstanceArn) return untidy(green);
  if (deployment?.Status !== "SWITCHOVER_IN_PROGRESS") return blue;
  // The switchover may yet be undone, and applications must not be sent to the retired name meanwhile.
  const { Endpoint } = blue;
  return {
    ...blue,
    DBInstanceIdentifier: formerName,
    DBInstanceArn: blue.DBInstanceArn?.replace(RETIRED, ""),
    DBInstanceStatus: "switching-over",
    Endpoint: Endpoint && { ...Endpoint, Address: Endpoint.Address?.replace(/^[^.]+/, formerName) },
  };
}

/** The spare instance has a copy of the protection, which stays on the one in use. */
async function unprotect({ call }: Context<Types>, spare: DBInstance | undefined): Promise<void> {
  if (!spare?.DeletionProtection || spare.DBInstanceStatus === "deleting") return;
  const { DBInstanceIdentifier = "" } = spare;
  if (spare.DBInstanceStatus === "creating") throw new InProgress(`${DBInstanceIdentifier} to be ready for deletion`);
  await call("ModifyDBInstance", { DBInstanceIdentifier, DeletionProtection: false, ApplyImmediately: false });
}

async function deleteRetired(context: ResourceContext<Types>, deployment: BlueGreenDeployment): Promise<void> {
  const blue = await instanceAt(context, deployment.Source);
  if (!blue || blue.DBInstanceStatus === "deleting") return;
  // An ARN holds only a name, which a younger instance may have taken since.
  if (Number(blue.InstanceCreateTime) > Number(deployment.CreateTime) || blue.InstanceCreateTime === undefined) return;
  await unprotect(context, blue);
  await context.call("DeleteDBInstance", {
    DBInstanceIdentifier: blue.DBInstanceIdentifier,
    SkipFinalSnapshot: true,
    DeleteAutomatedBackups: context.spec.deleteAutomatedBackups ?? true,
  });
}

/** Deletes the deployment, and whichever of its instances is not in use. Always leaves something to wait for. */
export async function discard(context: ResourceContext<Types>, deployment: BlueGreenDeployment): Promise<never> {
  const { BlueGreenDeploymentIdentifier: id = "", Status, Target } = deployment;
  const switched = isSwitched(deployment);
  // Nothing is deleted on a view from before the switchover, in which the two have each other's roles.
  const heldIsInUse = context.resource.DBInstanceArn === (switched ? Target : deployment.Source);
  const sameInstance = async (): Promise<boolean> =>
    (await instanceAt(context, context.resource.DBInstanceArn))?.DbiResourceId === context.resource.DbiResourceId;
  if (Status !== "DELETING") {
    if (Status === "SWITCHOVER_IN_PROGRESS" || !heldIsInUse || !(await sameInstance())) {
      throw new InProgress(`the switchover of blue/green deployment ${id} to end`);
    }
    // The deployment goes last, since it is all that says which instance is spare.
    if (switched) await deleteRetired(context, deployment);
    else await unprotect(context, await instanceAt(context, Target));
    await context.call("DeleteBlueGreenDeployment", {
      BlueGreenDeploymentIdentifier: id,
      ...(!switched && { DeleteTarget: true }),
    });
  }
  throw new InProgress(`blue/green deployment ${id} to be deleted`);
}

/** Returns once the instance has no deployment. */
export async function clearAway(context: ResourceContext<Types>): Promise<void> {
  const deployment = await deploymentOf(context, context.resource.DBInstanceIdentifier ?? "");
  if (deployment) await discard(context, deployment);
}
