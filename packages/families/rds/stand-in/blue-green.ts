import type * as sdk from "@aws-sdk/client-rds";
import { AwsError, type Checked, given, type Mend, notImplemented } from "@hawser/stand-in";
import { upgradedVersion } from "./engines.ts";
import { checkedIdentifier, invalidCombination, invalidValue } from "./errors.ts";
import { launch } from "./instance-create.ts";
import { discardInstance } from "./instance-lifecycle.ts";
import { modifyInMoto } from "./instance-modify.ts";
import { instanceArn } from "./instance-view.ts";
import { type Instance, type RdsState, requireAvailable, statusOf } from "./state.ts";
import { randomId, statusOr, type Stored } from "./store.ts";
import { tagList, withTagList } from "./tag-list.ts";

/** Stored under its identifier; `label` is the name that its maker chose. */
export interface Deployment extends Stored {
  label: string;
  blue: Instance;
  green: Instance;
  switched: boolean;
}

interface Named {
  BlueGreenDeploymentIdentifier: string;
}
type Result = Promise<sdk.CreateBlueGreenDeploymentResponse>;

function view(rds: RdsState, deployment: Deployment): sdk.BlueGreenDeployment {
  const Status = statusOr(deployment, deployment.switched ? "SWITCHOVER_COMPLETED" : "AVAILABLE");
  // The ARNs follow the renames, so those must be brought up to date first.
  rds.instances();
  const [Source, Target] = [deployment.blue, deployment.green].map((each) => instanceArn(rds.scope, each));
  return {
    BlueGreenDeploymentIdentifier: deployment.name,
    BlueGreenDeploymentName: deployment.label,
    Source,
    Target,
    Status,
    SwitchoverDetails: [{ SourceMember: Source, TargetMember: Target, Status }],
    Tasks: [
      { Name: "CREATING_READ_REPLICA_OF_SOURCE", Status: Status === "PROVISIONING" ? "IN_PROGRESS" : "COMPLETED" },
    ],
    CreateTime: deployment.created,
    TagList: tagList(deployment.tags),
  };
}

async function create(
  rds: RdsState,
  input: Checked<sdk.CreateBlueGreenDeploymentRequest, "BlueGreenDeploymentName" | "Source">,
): Result {
  const { BlueGreenDeploymentName: label, Source } = input;
  checkedIdentifier(label, 60);
  if (Source.includes(":cluster:")) throw notImplemented("blue/green deployments of a cluster");
  if (!Source.startsWith("arn:")) throw invalidValue("Source must be an ARN.");
  const blue = rds.instance(Source);
  const rival = rds.deployments.all().find((each) => each.label === label || (each.blue === blue && !each.switched));
  if (rival !== undefined)
    throw new AwsError("BlueGreenDeploymentAlreadyExistsFault", `${rival.label} already exists.`);
  requireAvailable(blue);
  const { Engine, EngineVersion, DBInstanceIdentifier, BackupRetentionPeriod } = blue.settings;
  if (blue.cluster !== undefined || BackupRetentionPeriod === 0 || !["mariadb", "mysql", "postgres"].includes(Engine)) {
    throw new AwsError(
      "SourceDatabaseNotSupportedFault",
      "The source must be MariaDB, MySQL or PostgreSQL, with automated backups.",
    );
  }
  const tags = withTagList({}, input.Tags);
  const greenName = randomId(`${DBInstanceIdentifier.slice(0, 50).replace(/-$/, "")}-green`, 6);
  await launch(rds, {
    inherited: blue.settings,
    requested: given({
      DBInstanceIdentifier: greenName,
      AllocatedStorage: input.TargetAllocatedStorage,
      DBInstanceClass: input.TargetDBInstanceClass,
      DBParameterGroupName: input.TargetDBParameterGroupName?.toLowerCase(),
      EngineVersion: upgradedVersion(Engine, EngineVersion, input.TargetEngineVersion ?? EngineVersion, true),
      Iops: input.TargetIops,
      StorageThroughput: input.TargetStorageThroughput,
      StorageType: input.TargetStorageType,
    }),
    password: blue.password,
    tags: blue.tags,
    replicaOf: blue,
  });
  const deployment = rds.deployments.add({
    name: randomId("bgd", 16),
    label,
    blue,
    green: rds.instance(greenName),
    switched: false,
    tags,
  });
  return { BlueGreenDeployment: view(rds, rds.deployments.begin(deployment, "PROVISIONING", "instanceCreating")) };
}

function retiredName(rds: RdsState, name: string): string {
  const taken = new Set(rds.instances().map(({ settings }) => settings.DBInstanceIdentifier));
  let number = 1;
  while (taken.has(`${name}-old${number}`)) number++;
  return `${name}-old${number}`;
}

async function switchOver(rds: RdsState, input: Named): Result {
  const deployment = rds.deployments.idle(input.BlueGreenDeploymentIdentifier);
  const { blue, green } = deployment;
  const live = rds.instances();
  if (
    green.replicaOf !== blue ||
    [blue, green].some((each) => !live.includes(each) || statusOf(each) !== "available")
  ) {
    throw rds.deployments.wrongState("A switchover needs both instances available, and green replicating from blue.");
  }
  const name = blue.settings.DBInstanceIdentifier;
  const renames = [
    [blue, retiredName(rds, name)],
    [green, name],
  ] as const;
  for (const [instance, DBInstanceIdentifier] of renames) await modifyInMoto(rds, instance, { DBInstanceIdentifier });
  // Begun together, so that no read falls between the two renames.
  for (const [instance, DBInstanceIdentifier] of renames)
    rds.begin(instance, "renaming", "instanceModifying", { DBInstanceIdentifier });
  if (blue.operation && green.operation) green.operation.wait = blue.operation.wait;
  blue.replicas.delete(green);
  green.replicaOf = undefined;
  deployment.switched = true;
  return {
    BlueGreenDeployment: view(rds, rds.deployments.begin(deployment, "SWITCHOVER_IN_PROGRESS", "instanceModifying")),
  };
}

async function remove(rds: RdsState, input: sdk.DeleteBlueGreenDeploymentRequest & Named): Result {
  const deployment = rds.deployments.find(input.BlueGreenDeploymentIdentifier);
  const { green, switched, operation } = deployment;
  if (operation !== undefined && operation.status !== "PROVISIONING")
    throw rds.deployments.wrongState(`The deployment is ${operation.status}.`);
  if (input.DeleteTarget) {
    if (switched)
      throw rds.deployments.wrongState("After a switchover the target cannot be deleted with the deployment.");
    if (green.settings.DeletionProtection) throw invalidCombination("The green instance has deletion protection.");
    if (rds.instances().includes(green) && statusOf(green) !== "deleting") await discardInstance(rds, green);
  }
  return { BlueGreenDeployment: view(rds, rds.deployments.beginDeleting(deployment, "DELETING")) };
}

export const blueGreenMends: Record<string, Mend<RdsState>> = {
  CreateBlueGreenDeployment: create,
  SwitchoverBlueGreenDeployment: switchOver,
  DeleteBlueGreenDeployment: remove,
  DescribeBlueGreenDeployments: (rds, input: sdk.DescribeBlueGreenDeploymentsRequest) => {
    const { items, next } = rds.deployments.page(input.BlueGreenDeploymentIdentifier, input, {
      "blue-green-deployment-identifier": ({ name }) => [name],
      "blue-green-deployment-name": ({ label }) => [label],
      source: (each) => [view(rds, each).Source],
      target: (each) => [view(rds, each).Target],
    });
    return { BlueGreenDeployments: items.map((each) => view(rds, each)), Marker: next };
  },
};
