import { alike, INLINE, mapOfPairs, nameInArn, TAG_LIST } from "@hawser/binding";
import type { Draft, KindRecipes, Recipe, Recipes } from "@hawser/binding";
import { asFields, asList, asText, isFields, pickBy, type Fields } from "@hawser/runtime";

/** Hawser keeps a cluster's capacity providers in an object of their own. */
function splitOffCapacityProviders(draft: Draft): void {
  const clusterName = draft.externalName ?? draft.givenName;
  const capacityProviders = draft.take("capacityProviders");
  const defaultCapacityProviderStrategy = draft.take("defaultCapacityProviderStrategy");
  if (asList(capacityProviders).length + asList(defaultCapacityProviderStrategy).length === 0) return;
  const forProvider = {
    region: draft.forProvider.region,
    clusterName,
    capacityProviders,
    defaultCapacityProviderStrategy,
  };
  draft.companions.push({ kind: "ClusterCapacityProviders", externalName: clusterName, forProvider });
}

/** Here the containers are YAML, in which only `type` is spelt otherwise than in ECS's JSON. */
function containersAsJson(containers: unknown): string {
  const respelt = (block: unknown): unknown => {
    if (Array.isArray(block)) return block.map(respelt);
    if (!isFields(block) || !("type_" in block)) return block;
    const { type_: type, ...rest } = block;
    return { type, ...rest };
  };
  const definitions = asList(containers).map((container): Fields => {
    const fields = Object.entries(pickBy(asFields(container), (value) => value !== null));
    return Object.fromEntries(fields.map(([key, value]) => [key, key === "dockerLabels" ? value : respelt(value)]));
  });
  return `${JSON.stringify(definitions, undefined, 2)}\n`;
}

const taskDefinition: Recipe = {
  family: "ecs",
  kind: "TaskDefinition",
  fields: {
    ...TAG_LIST,
    containerDefinitions: { value: containersAsJson },
    "proxyConfiguration.properties": { value: mapOfPairs("name") },
    volumes: "volume",
    "volumes.host": INLINE,
    "volumes.host.sourcePath": "hostPath",
  },
  status: { taskDefinition: INLINE, "taskDefinition.taskDefinitionARN": "arn" },
};

const community: KindRecipes = {
  Cluster: {
    family: "ecs",
    kind: "Cluster",
    oldExternalName: "arn",
    neverUpdated: true,
    prepare(draft) {
      // The external name is the ARN, and the name is a field.
      const clusterName = asText(draft.take("clusterName"));
      draft.externalName =
        draft.externalName === undefined ? (clusterName ?? "default") : nameInArn(draft.externalName);
      splitOffCapacityProviders(draft);
    },
    fields: {
      ...TAG_LIST,
      settings: "setting",
      "configuration.executeCommandConfiguration.logConfiguration.s3EncryptionEnabled": "s3BucketEncryptionEnabled",
    },
  },
  Service: {
    family: "ecs",
    kind: "Service",
    prepare: (draft) => void (draft.externalName &&= nameInArn(draft.externalName)),
    fields: {
      ...TAG_LIST,
      deploymentConfiguration: INLINE,
      "deploymentConfiguration.maximumPercent": "deploymentMaximumPercent",
      "deploymentConfiguration.minimumHealthyPercent": "deploymentMinimumHealthyPercent",
      forceDeletion: "forceDelete",
      loadBalancers: "loadBalancer",
      "loadBalancers.loadBalancerName": "elbName",
      "networkConfiguration.awsvpcConfiguration": INLINE,
      "networkConfiguration.awsvpcConfiguration.assignPublicIP": { value: (flag) => flag === "ENABLED" },
      placementStrategy: "orderedPlacementStrategy",
      role: "iamRole",
      "serviceConnectConfiguration.logConfiguration.secretOptions": "secretOption",
      "serviceConnectConfiguration.services": "service",
      "serviceConnectConfiguration.services.clientAliases": "clientAlias",
    },
  },
  // One revision, whose ARN is the external name. The family alone could mean another object's revision.
  TaskDefinition: {
    ...taskDefinition,
    oldExternalName: "arn",
    neverUpdated: true,
    prepare(draft) {
      if (draft.externalName === undefined && !draft.options.new) draft.holdUnnamed();
    },
  },
  // The newest revision. The external name is the family's ARN.
  TaskDefinitionFamily: {
    ...taskDefinition,
    oldExternalName: "arnWithoutRevision",
    prepare: (draft) => void (draft.externalName &&= nameInArn(draft.externalName)),
  },
};

/** provider-jet-aws took its fields from Terraform too, so little differs but single blocks being lists. */
const jet: KindRecipes = {
  ...alike("ecs", "CapacityProvider", "Service", "TaskDefinition"),
  Cluster: { family: "ecs", kind: "Cluster", prepare: splitOffCapacityProviders },
};

export const recipes: Recipes = { groups: { "ecs.aws.crossplane.io": community, "ecs.aws.jet.crossplane.io": jet } };
