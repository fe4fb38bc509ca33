import { type Cluster, ListServicesCommand, type Setting } from "@aws-sdk/client-ecs";
import { type Discovery, discoveryRule as rule, type Lookup, type Whereabouts } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";
import { familyArnOf, parseTaskDefinition } from "../revisions.ts";

const named = (arns: string[]): Whereabouts[] => arns.map((arn) => ({ id: arn.slice(arn.lastIndexOf("/") + 1) }));

/** A setting that AWS manages cannot be put. */
async function accountSettings({ items }: Lookup): Promise<Whereabouts[]> {
  const settings = await items<Setting>("ListAccountSettings", "settings", { effectiveSettings: true });
  return settings.filter(({ type }) => type !== "aws_managed").map(({ name }) => ({ place: { name } }));
}

async function revisions({ items, superseded }: Lookup): Promise<Whereabouts[]> {
  const arns = await items<string>("ListTaskDefinitions", "taskDefinitionArns", { status: "ACTIVE" });
  const revisionOf = (arn: string): number => parseTaskDefinition(arn).revision ?? 0;
  const newest = new Map(arns.toSorted((a, b) => revisionOf(a) - revisionOf(b)).map((arn) => [familyArnOf(arn), arn]));
  return (superseded ? arns : [...newest.values()]).map((id) => ({ id }));
}

export const discovery: Discovery = {
  page: "nextToken",
  commands: { ListServices: ListServicesCommand },
  kinds: {
    AccountSettingDefault: { find: accountSettings, onRequest: true },
    CapacityProvider: rule<Types.CapacityProviderTypes>({
      only: ({ name }) => name !== "FARGATE" && name !== "FARGATE_SPOT",
    }),
    Cluster: { find: async ({ items }) => named(await items("ListClusters", "clusterArns")) },
    ClusterCapacityProviders: { find: ({ parent }) => ((parent as Cluster).capacityProviders?.length ? [{}] : []) },
    Service: rule<Types.ServiceTypes>({
      find: async ({ items, place }) =>
        named(await items("ListServices", "serviceArns", { cluster: place.cluster, maxResults: 100 })),
      leaveOut: ({ platformVersion, roleArn, schedulingStrategy }) => [
        ...(platformVersion === "LATEST" ? (["platformVersion"] as const) : []),
        ...(roleArn?.includes(":role/aws-service-role/") ? (["iamRole"] as const) : []),
        ...(schedulingStrategy === "DAEMON" ? (["desiredCount", "deploymentMaximumPercent"] as const) : []),
      ],
      keepZero: ["deploymentMinimumHealthyPercent"],
    }),
    TaskDefinition: { find: revisions },
  },
};
