import type {
  DeleteTaskDefinitionsRequest,
  DeleteTaskDefinitionsResponse,
  DeregisterTaskDefinitionRequest,
  DeregisterTaskDefinitionResponse,
  DescribeTaskDefinitionRequest,
  DescribeTaskDefinitionResponse,
  ListTaskDefinitionsRequest,
  ListTaskDefinitionsResponse,
  RegisterTaskDefinitionRequest,
  RegisterTaskDefinitionResponse,
} from "@aws-sdk/client-ecs";
import { type Checked, fromMoto, isVisible, omit, page, Replay, roleArn } from "@hawser/stand-in";
import { checkContainers, containerWithDefaults } from "./containers.ts";
import {
  checkName,
  clientError,
  type EcsState,
  invalidParameter,
  nameIn,
  pageSizes,
  type Revision,
  tagList,
  withTagList,
} from "./state.ts";

/** By ARN, by `family:revision`, or by a bare family, which means its newest ACTIVE revision. */
export function findRevision(revisions: Revision[], reference: string): Revision | undefined {
  const [family, number] = nameIn(reference).split(":");
  return revisions.findLast(
    (each) =>
      each.family === family &&
      (number === undefined ? each.definition.status === "ACTIVE" : String(each.number) === number),
  );
}

/** "1 vCPU" and "2 GB" read back in units of 1/1024. */
function inUnits(size: string | undefined): string | undefined {
  const amount = /^([\d.]+) ?(vcpu|gb)$/i.exec(size ?? "")?.[1];
  return amount === undefined ? size : String(Number(amount) * 1024);
}

export async function registerTaskDefinition(
  ecs: EcsState,
  input: Checked<RegisterTaskDefinitionRequest, "family" | "containerDefinitions">,
): Promise<RegisterTaskDefinitionResponse> {
  const { tags: requestedTags, ...members } = input;
  const { family, networkMode } = input;
  checkName(family);
  checkContainers(input.containerDefinitions, networkMode);
  if (requestedTags?.length === 0) throw clientError("Tags can not be empty.");
  const tags = withTagList({}, requestedTags);
  const fitsFargate = networkMode === "awsvpc" && input.cpu !== undefined && input.memory !== undefined;
  if (input.requiresCompatibilities?.includes("FARGATE") && !fitsFargate) {
    throw clientError("Fargate needs the awsvpc network mode, and cpu and memory for the task.");
  }
  // Told of EC2 compatibility, moto refuses a container that has only a memoryReservation.
  const answer = await ecs.moto.registerTaskDefinition(omit(members, ["requiresCompatibilities"]));
  const created = fromMoto(answer.taskDefinition);
  const revision: Revision = {
    family,
    number: fromMoto(created.revision),
    arn: fromMoto(created.taskDefinitionArn),
    definition: {
      ...created,
      ...members,
      networkMode,
      taskRoleArn: roleArn(ecs.scope, input.taskRoleArn),
      executionRoleArn: roleArn(ecs.scope, input.executionRoleArn),
      cpu: inUnits(input.cpu),
      memory: inUnits(input.memory),
      volumes: created.volumes,
      containerDefinitions: created.containerDefinitions?.map((each) => containerWithDefaults(each, networkMode)),
      compatibilities: fitsFargate ? ["EC2", "FARGATE"] : ["EC2"],
      registeredAt: new Date(),
    },
    tags,
    lag: ecs.scope.account.clock.start("readLag"),
  };
  ecs.revisions.push(revision);
  return { taskDefinition: revision.definition, tags: tagList(tags) };
}

export function describeTaskDefinition(
  ecs: EcsState,
  input: Checked<DescribeTaskDefinitionRequest, "taskDefinition">,
): DescribeTaskDefinitionResponse {
  const revision = findRevision(ecs.revisions.filter(isVisible), input.taskDefinition);
  if (revision === undefined) throw clientError("Unable to describe task definition.");
  return { taskDefinition: revision.definition, tags: input.include?.includes("TAGS") ? tagList(revision.tags) : [] };
}

export function listTaskDefinitions(ecs: EcsState, input: ListTaskDefinitionsRequest): ListTaskDefinitionsResponse {
  const { familyPrefix, status = "ACTIVE" } = input;
  const { items, next } = page(
    // Despite its name, familyPrefix is a whole family.
    ecs.revisions.filter(
      (each) => isVisible(each) && each.definition.status === status && (familyPrefix ?? each.family) === each.family,
    ),
    ({ family, number }) => `${family} ${String(number).padStart(10, "0")}`,
    pageSizes,
    { token: input.nextToken, size: input.maxResults, descending: input.sort === "DESC" },
  );
  return { taskDefinitionArns: items.map(({ arn }) => arn), nextToken: next };
}

export async function deregisterTaskDefinition(
  ecs: EcsState,
  { taskDefinition }: Checked<DeregisterTaskDefinitionRequest, "taskDefinition">,
): Promise<DeregisterTaskDefinitionResponse | Replay<DeregisterTaskDefinitionResponse>> {
  if (!nameIn(taskDefinition).includes(":")) throw invalidParameter("A revision number is required.");
  const revision = findRevision(ecs.revisions, taskDefinition);
  if (revision === undefined) throw clientError("The specified task definition does not exist.");
  if (revision.definition.status !== "ACTIVE") return new Replay({ taskDefinition: revision.definition });
  await ecs.moto.deregisterTaskDefinition({ taskDefinition: revision.arn });
  revision.definition = { ...revision.definition, status: "INACTIVE", deregisteredAt: new Date() };
  return { taskDefinition: revision.definition };
}

export function deleteTaskDefinitions(
  ecs: EcsState,
  input: Checked<DeleteTaskDefinitionsRequest, "taskDefinitions">,
): DeleteTaskDefinitionsResponse {
  const answer: Required<DeleteTaskDefinitionsResponse> = { taskDefinitions: [], failures: [] };
  for (const arn of input.taskDefinitions) {
    const revision = findRevision(ecs.revisions, arn);
    if (revision === undefined || revision.definition.status === "ACTIVE") {
      answer.failures.push({ arn, reason: "Only a deregistered revision can be deleted." });
    } else {
      revision.definition = { ...revision.definition, status: "DELETE_IN_PROGRESS", deleteRequestedAt: new Date() };
      answer.taskDefinitions.push(revision.definition);
    }
  }
  return answer;
}
