import * as sdk from "@aws-sdk/client-mq";
import { type Service, withState } from "../service.ts";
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
import {
  createConfiguration,
  deleteConfiguration,
  describeConfiguration,
  describeConfigurationRevision,
  listConfigurationRevisions,
  listConfigurations,
  updateConfiguration,
} from "./configurations.ts";
import { inventoryOf } from "./inventory.ts";
import { describeSharedResources } from "./shared-resources.ts";
import { MqState } from "./state.ts";
import { tagMends } from "./tagging.ts";
import { createUser, deleteUser, describeUser, listUsers, updateUser } from "./users.ts";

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
    CreateConfiguration: createConfiguration,
    DeleteConfiguration: deleteConfiguration,
    DescribeConfiguration: describeConfiguration,
    DescribeConfigurationRevision: describeConfigurationRevision,
    ListConfigurationRevisions: listConfigurationRevisions,
    ListConfigurations: listConfigurations,
    UpdateConfiguration: updateConfiguration,
    DescribeSharedResources: describeSharedResources,
    ...tagMends,
  }),
  inventory: ({ account, region }) => inventoryOf(account.state(MqState, region)),
  password: ({ account, region }, broker, username = "") => {
    const brokers = account.state(MqState, region).brokers();
    const user = brokers.find(({ id, name }) => broker === id || broker === name)?.users.get(username);
    return user?.current?.Password;
  },
  maintain: ({ account, region }) => rebootBrokersWithPendingChanges(account.state(MqState, region)),
};
