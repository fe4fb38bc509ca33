/** Which revision of its configuration a broker gets. The first is AWS's own, and has none of the user's data. */
import { AwsError } from "@hawser/aws";
import type { Context, Hooks, Sides, UpdateContext } from "@hawser/binding";
import { asFields, asText, type Fields, messageOf, Refusal } from "@hawser/runtime";
import type { Types } from "./hooks.ts";

async function latestRevision({ call }: Context<Types>, id: string | undefined): Promise<number | undefined> {
  return (await call("DescribeConfiguration", { ConfigurationId: id })).LatestRevision?.Revision;
}

async function fillRevision(context: Context<Types>, configuration: Fields): Promise<void> {
  if (configuration.Id !== undefined)
    configuration.Revision ??= await latestRevision(context, asText(configuration.Id));
}

export const createOnLatestRevision: Hooks<Types>["create"] = async (context, standard) => {
  // However this read fails, no broker has been asked for.
  await fillRevision(context, asFields(context.request.Configuration)).catch((error: unknown) => {
    throw new Refusal(`cannot find the configuration's latest revision: ${messageOf(error)}`, { cause: error });
  });
  return standard();
};

/** AWS wants the id even with a new revision of the same configuration. */
export async function completeConfiguration(context: UpdateContext<Types>): Promise<void> {
  const configuration = asFields(context.request.Configuration);
  configuration.Id ??= context.have.configuration?.id;
  await fillRevision(context, configuration);
}

/** For a spec that names a configuration and no revision. It serves a warning, so it need not be readable. */
export async function latestIfUnpinned(context: Context<Types>): Promise<number | undefined> {
  const { id, revision } = context.spec.configuration ?? {};
  if (id === undefined || revision !== undefined) return undefined;
  try {
    return await latestRevision(context, id);
  } catch (error) {
    if (error instanceof AwsError && error.refusal !== undefined) return undefined;
    throw error;
  }
}

/** Following by ourselves would reboot a broker whose own spec nobody has edited. */
export function newerRevision({ spec, have, resource: { latestRevision: latest = 0 } }: Sides<Types>): string[] {
  const { id = "", revision = 0 } = have.configuration ?? {};
  if (id !== spec.configuration?.id || latest <= revision) return [];
  return [
    `configuration ${id} is at revision ${latest} and the broker has ${revision}. ` +
      `A new revision takes a reboot, so it is applied only once configuration.revision is set to ${latest}`,
  ];
}
