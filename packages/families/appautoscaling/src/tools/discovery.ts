import { type ScalableTarget, type ScheduledAction, ServiceNamespace } from "@aws-sdk/client-application-auto-scaling";
import { AwsError } from "@hawser/aws";
import { type Discovery, discoveryRule as rule, type Lookup, type Whereabouts } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

async function targetsIn({ items }: Lookup, serviceNamespace: string): Promise<Whereabouts[]> {
  const input = { ServiceNamespace: serviceNamespace };
  const targets = await items<ScalableTarget>("DescribeScalableTargets", "ScalableTargets", input).catch(
    (error: unknown) => {
      // The namespace is all that there is to refuse, and not every region has every service.
      if (error instanceof AwsError && error.code === "ValidationException") return [];
      throw error;
    },
  );
  return targets.map(({ ResourceId: id, ScalableDimension: scalableDimension }) => ({
    id,
    place: { serviceNamespace, scalableDimension },
  }));
}

async function scheduledActions({ items, parent }: Lookup): Promise<Whereabouts[]> {
  const { ServiceNamespace, ResourceId, ScalableDimension } = parent;
  const key = { ServiceNamespace, ResourceId, ScalableDimension };
  const actions = await items<ScheduledAction>("DescribeScheduledActions", "ScheduledActions", key);
  return actions.map(({ ScheduledActionName: name }) => ({ place: { name } }));
}

export const discovery: Discovery = {
  kinds: {
    Target: rule<Types.TargetTypes>({
      find: async (lookup) =>
        (await Promise.all(Object.values(ServiceNamespace).map((each) => targetsIn(lookup, each)))).flat(),
      leaveOut: ({ RoleARN = "" }) => (RoleARN.includes(":role/aws-service-role/") ? ["roleArn"] : []),
    }),
    ScheduledAction: rule<Types.ScheduledActionTypes>({
      find: scheduledActions,
      label: ({ ScheduledActionName }) => ScheduledActionName,
    }),
  },
};
