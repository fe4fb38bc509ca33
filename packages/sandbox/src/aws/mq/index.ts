import * as sdk from "@aws-sdk/client-mq";
import { type Resource, type Service, withState } from "../service.ts";
import { restJsonProtocol } from "../wire/json.ts";
import {
  createBroker,
  deleteBroker,
  describeBroker,
  listBrokers,
  rebootBroker,
  rebootBrokersWithPendingChanges,
  updateBroker,
} from "./brokers.ts";
import { MqState } from "./state.ts";
import { tagMends } from "./tagging.ts";
import { createUser, deleteUser, describeUser, latest, listUsers, updateUser } from "./users.ts";

export const mq: Service = {
  name: "mq",
  signingName: "mq",
  protocol: restJsonProtocol(sdk),
  errors: {
    throttling: { code: "TooManyRequestsException", status: 429 },
    serverError: { code: "InternalServerErrorException", status: 500 },
    expiredToken: { code: "ExpiredTokenException", status: 403 },
    invalidInput: { code: "BadRequestException", status: 400 },
  },
  toleratesEnumValue: (value, allowed) => allowed.includes(value.toUpperCase()),
  mends: withState(MqState, {
    CreateBroker: createBroker,
    DescribeBroker: describeBroker,
    ListBrokers: listBrokers,
    UpdateBroker: updateBroker,
    RebootBroker: rebootBroker,
    DeleteBroker: deleteBroker,
    CreateUser: createUser,
    DescribeUser: describeUser,
    ListUsers: listUsers,
    UpdateUser: updateUser,
    DeleteUser: deleteUser,
    ...tagMends,
  }),
  inventory: ({ account, region }) =>
    account
      .state(MqState, region)
      .brokers()
      .map(({ id, name, tags }): Resource => ({ service: "mq", kind: "Broker", id, name, tags })),
  password: ({ account, region }, broker, username = "") => {
    const brokers = account.state(MqState, region).brokers();
    const user = brokers.find(({ id, name }) => broker === id || broker === name)?.users.get(username);
    return user && latest(user)?.Password;
  },
  maintain: ({ account, region }) => rebootBrokersWithPendingChanges(account.state(MqState, region)),
};
