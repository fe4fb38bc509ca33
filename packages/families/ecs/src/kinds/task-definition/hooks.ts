import { AwsError } from "@hawser/aws";
import type { Context, ResourceContext } from "@hawser/binding";
import { asText, type Fields, type Leftover } from "@hawser/runtime";
import type { TaskDefinitionTypes as Types } from "../../../generated/task-definition.types.ts";
import { parseTaskDefinition, sameRevision } from "../../revisions.ts";

type Revision = Types["resource"];

export async function activeRevisions({ list }: Context<Types>, family: string): Promise<string[]> {
  const query = { familyPrefix: family, status: "ACTIVE", sort: "DESC" } as const;
  const arns = await list("ListTaskDefinitions", "taskDefinitionArns", query);
  const revisionOf = (arn: string): number => parseTaskDefinition(arn).revision ?? 0;
  return arns.filter((arn) => parseTaskDefinition(arn).family === family).sort((a, b) => revisionOf(b) - revisionOf(a));
}

/** ECS has no not-found code here: a ClientException may also be a denial, so a listing must confirm it. */
export async function readRevision(
  context: Context<Types>,
  id: string,
  standard: (input: Fields) => Promise<Revision | undefined>,
): Promise<Revision | undefined> {
  const name = revisionToRead(context, id);
  try {
    return await standard({ taskDefinition: name });
  } catch (error) {
    if (!(error instanceof AwsError) || error.code !== "ClientException") throw error;
    const { family, revision } = parseTaskDefinition(name);
    const active = await activeRevisions(context, family);
    if (active.some((arn) => revision === undefined || sameRevision(arn, name))) throw error;
    return undefined;
  }
}

/** Upstream's external name is only the family, and keeps the revision in the status. */
function revisionToRead({ spec, status }: Context<Types>, id: string): string {
  const { family, revision } = parseTaskDefinition(id);
  const last = status.arn !== undefined && parseTaskDefinition(status.arn).family === family ? status.arn : undefined;
  if (spec.trackLatest && (revision === undefined || id === last)) return family;
  return revision === undefined ? (last ?? id) : id;
}

/** The part of an ARN that names the region and the account. */
const homeOf = (name: unknown): string | undefined => /^arn:(?:[^:]*:){4}/.exec(asText(name) ?? "")?.[0];

/** A service that names the bare family moves off a twin by itself, so only one pinned to it counts. */
export async function serviceUsing(
  { peers, resource }: ResourceContext<Types>,
  role: Leftover,
): Promise<string | undefined> {
  const arn = resource.taskDefinitionArn ?? "";
  const user = (await peers("Service")).find(({ spec, status }) => {
    const names = [spec.forProvider.taskDefinition, role === "superseded" && status?.atProvider?.taskDefinition];
    // A service that does not exist yet may be meant for any account.
    const homeOfService = homeOf(status?.atProvider?.arn) ?? homeOf(arn);
    return names.some(
      (name) => sameRevision(asText(name) ?? "", arn) && (homeOf(name) ?? homeOfService) === homeOf(arn),
    );
  });
  return user && `Service "${user.metadata.name}"`;
}

/** AWS reports "1 vCPU" and "2 GB" as 1024 and 2048. */
export function sameSize(want: unknown, have: unknown): boolean {
  const units = (size: unknown): number => {
    const text = asText(size) ?? "";
    return parseFloat(text) * (/(vcpu|gb)\s*$/i.test(text) ? 1024 : 1);
  };
  return want === have || units(want) === units(have);
}
