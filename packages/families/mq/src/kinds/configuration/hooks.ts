import { type Context, type ResourceContext, TOKEN_TAG, type UpdateContext } from "@hawser/binding";
import type { ConfigurationTypes } from "../../../generated/configuration.types.ts";
import { sameData } from "./data.ts";

export type Types = ConfigurationTypes & { resource: { data?: string } };
type Configuration = Types["resource"];

/** Only a revision shows the data. */
export async function readWithData(
  { call }: Context<Types>,
  id: string,
  standard: () => Promise<Configuration | undefined>,
): Promise<Configuration | undefined> {
  const configuration = await standard();
  if (!configuration) return undefined;
  const { Data = "" } = await call("DescribeConfigurationRevision", {
    ConfigurationId: id,
    ConfigurationRevision: String(configuration.LatestRevision?.Revision ?? 1),
  });
  return { ...configuration, data: Buffer.from(Data, "base64").toString() };
}

/** The first revision is AWS's own: its default data, under a description of its making. */
const isUntouched = ({ LatestRevision }: Configuration): boolean => LatestRevision?.Revision === 1;

/** Brokers refer to the id. One that got it before our create had sent the data would start on AWS's defaults. */
export function idOnceFilled({ resource, spec }: ResourceContext<Types>): string | undefined {
  const creating = resource.Tags?.[TOKEN_TAG] !== undefined;
  return creating && isUntouched(resource) && !sameData(spec.data, resource.data) ? undefined : resource.Id;
}

/** A description belongs to one revision, so each new one needs it again. */
export function keepDescription({ request, resource, have }: UpdateContext<Types>): void {
  if (!isUntouched(resource)) request.Description ??= have.description;
}
