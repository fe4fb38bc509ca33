import * as sdk from "@aws-sdk/client-application-auto-scaling";
import { motoService } from "@hawser/stand-in";
import { policyMends } from "./policies.ts";
import { missing, State, targetAt } from "./state.ts";
import { targetMends } from "./targets.ts";

export default motoService({
  name: "appautoscaling",
  sdk,
  Client: sdk.ApplicationAutoScaling,
  notFound: "ObjectNotFoundException",
  State,
  inventory: {
    Target: {
      operations: /ScalableTarget|agResource/,
      list: ({ state }) => [...state.targets].map(({ shown, tags }) => ({ id: shown.ResourceId, tags })),
    },
    Policy: {
      operations: /ScalingPolic|Deregister/,
      list: ({ state }) => [...state.targets].flatMap(({ policies }) => [...policies.keys()].map((id) => ({ id }))),
    },
    ScheduledAction: {
      operations: /ScheduledAction|Deregister/,
      async list({ state, all }) {
        const namespaces = new Set([...state.targets].map(({ shown }) => shown.ServiceNamespace));
        const lists = [...namespaces].map((ServiceNamespace) =>
          all("DescribeScheduledActions", "ScheduledActions", { ServiceNamespace }),
        );
        return (await Promise.all(lists)).flat().map(({ ScheduledActionName: name, ServiceNamespace, ResourceId }) => ({
          id: [name, ServiceNamespace, ResourceId].join("-"),
          name,
        }));
      },
    },
  },
  mends: {
    ...targetMends,
    ...policyMends,
    // moto needs no target.
    PutScheduledAction(input, context) {
      targetAt(context, input);
      return context.moto.putScheduledAction(input);
    },
    // moto lets the delete of an absent action succeed.
    async DeleteScheduledAction(input, { moto, all }) {
      const { ScheduledActionName = "", ...key } = input;
      const named = { ...key, ScheduledActionNames: [ScheduledActionName] };
      if ((await all("DescribeScheduledActions", "ScheduledActions", named)).length === 0)
        throw missing("scheduled action");
      return moto.deleteScheduledAction(input);
    },
  },
});
