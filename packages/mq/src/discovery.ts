import type { DescribeBrokerResponse } from "@aws-sdk/client-mq";
import { type Discovery, discoveryRule as rule } from "@hawser/binding";
import { asFields, asList } from "@hawser/runtime";
import type * as Types from "../generated/index.ts";
import { isRabbit } from "./broker/hooks.ts";

export const discovery: Discovery = {
  page: "NextToken",
  kinds: {
    Broker: rule<Types.BrokerTypes>({
      // Users get objects of their own. AWS reports the rest of a RabbitMQ broker, and would refuse to be sent them.
      leaveOut: ({ EngineType }) =>
        isRabbit(EngineType) ? ["user", "securityGroups", "dataReplicationMode", "encryptionOptions"] : ["user"],
    }),
    Configuration: rule<Types.ConfigurationTypes>({
      readEach: true,
      // AWS makes one for a broker that is given none. It is the user's once it is edited or tagged.
      only: ({ Name = "", LatestRevision, Tags = {} }) =>
        !(Name.endsWith("-configuration") && LatestRevision?.Revision === 1 && Object.keys(Tags).length === 0),
    }),
    User: rule<Types.UserTypes>({
      find({ parent }) {
        const { EngineType, Users = [] } = parent as DescribeBrokerResponse;
        return isRabbit(EngineType) ? [] : Users.map(({ Username }) => ({ id: Username }));
      },
      leaveOut: () => ["pending"],
      declaredBy: ({ forProvider, initProvider }, { Username }) =>
        [...asList(forProvider.user), ...asList(initProvider?.user)].some(
          (user) => asFields(user).username === Username,
        ),
    }),
  },
};
