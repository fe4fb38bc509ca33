import * as sdk from "@aws-sdk/client-ecs";
import { fromSdk, type Service, withState } from "@hawser/stand-in";
import { listAccountSettings, putAccountSettingDefault } from "./account-settings.ts";
import {
  createCapacityProvider,
  deleteCapacityProvider,
  describeCapacityProviders,
  updateCapacityProvider,
} from "./capacity-providers.ts";
import {
  createCluster,
  deleteCluster,
  describeClusters,
  listClusters,
  putCapacityProviders,
  updateCluster,
} from "./clusters.ts";
import { inventoryOf } from "./inventory.ts";
import { createService, deleteService, describeServices, listServices, updateService } from "./services.ts";
import { EcsState } from "./state.ts";
import { tagMends } from "./tagging.ts";
import {
  deleteTaskDefinitions,
  deregisterTaskDefinition,
  describeTaskDefinition,
  listTaskDefinitions,
  registerTaskDefinition,
} from "./task-definitions.ts";

export default {
  name: "ecs",
  ...fromSdk(sdk, sdk.ECS),
  errors: {
    throttling: { code: "ThrottlingException", status: 400 },
    serverError: { code: "ServerException", status: 500 },
    expiredToken: { code: "ExpiredTokenException", status: 400 },
    invalidInput: { code: "InvalidParameterException", status: 400 },
  },
  // A port mapping's protocol may be in capitals.
  toleratesEnumValue: (value, allowed) => /^(TCP|UDP)$/.test(value) && allowed.includes(value.toLowerCase()),
  mends: withState(EcsState, {
    CreateCluster: createCluster,
    DescribeClusters: describeClusters,
    ListClusters: listClusters,
    UpdateCluster: updateCluster,
    UpdateClusterSettings: updateCluster,
    PutClusterCapacityProviders: putCapacityProviders,
    DeleteCluster: deleteCluster,
    RegisterTaskDefinition: registerTaskDefinition,
    DescribeTaskDefinition: describeTaskDefinition,
    ListTaskDefinitions: listTaskDefinitions,
    DeregisterTaskDefinition: deregisterTaskDefinition,
    DeleteTaskDefinitions: deleteTaskDefinitions,
    CreateService: createService,
    DescribeServices: describeServices,
    ListServices: listServices,
    UpdateService: updateService,
    DeleteService: deleteService,
    CreateCapacityProvider: createCapacityProvider,
    DeleteCapacityProvider: deleteCapacityProvider,
    DescribeCapacityProviders: describeCapacityProviders,
    UpdateCapacityProvider: updateCapacityProvider,
    PutAccountSettingDefault: putAccountSettingDefault,
    ListAccountSettings: listAccountSettings,
    ...tagMends,
  }),
  inventory: ({ account, region }) => inventoryOf(account.state(EcsState, region)),
} satisfies Service;
