import * as sdk from "@aws-sdk/client-mq";
import { fromSdk, type Service, withState } from "@hawser/stand-in";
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

export default {
  name: "mq",
  ...fromSdk(sdk, sdk.Mq),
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
  maintain: ({ account, region }) => rebootBrokersWithPendingChanges(account.state(MqState, region)),
} satisfies Service;
