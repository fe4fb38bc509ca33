/** The CRDs that every family shares: the configs that say how to reach AWS, and the usages that keep them alive. */
import {
  conditionsSchema,
  flag,
  integer,
  listOf,
  object,
  oneOf,
  policySchema,
  type Schema,
  secretKeySchema,
  text,
} from "./openapi.ts";

type Scope = "Cluster" | "Namespaced";

interface Version {
  additionalPrinterColumns: { name: string; type: string; jsonPath: string; priority?: number }[];
  schema: { openAPIV3Schema: Schema };
  subresources: { status?: object };
}

const withRule = (schema: Schema, rule: string, message: string): Schema => ({
  ...schema,
  "x-kubernetes-validations": [{ rule, message }],
});

const file = (description: string): Schema =>
  object(description, { path: text("The path of the file in the provider's pod.") }, ["path"]);

const secretKey = (content: string): Schema =>
  secretKeySchema(`The Secret key that holds ${content}. A namespaced config reads only its own namespace.`);

const webIdentity = (description: string): Schema =>
  object(description, {
    roleARN: text("The role to assume with the token."),
    roleSessionName: text("The session's name, as CloudTrail shows it."),
    tokenConfig: object(
      "Where the token is. By default, in the file that AWS_WEB_IDENTITY_TOKEN_FILE names.",
      {
        source: oneOf("Secret reads secretRef, and Filesystem reads fs.", ["Secret", "Filesystem"]),
        secretRef: secretKey("the token"),
        fs: file("The file that holds the token."),
      },
      ["source"],
    ),
  });

const credentials = object(
  "How the provider proves who it is to AWS.",
  {
    source: oneOf("Where credentials come from. IRSA and PodIdentity use those that the pod was given.", [
      "None",
      "Secret",
      "IRSA",
      "WebIdentity",
      "PodIdentity",
      "Upbound",
    ]),
    secretRef: secretKey("an AWS credentials file with a [default] profile"),
    webIdentity: webIdentity("For source WebIdentity."),
    upbound: object("For source Upbound.", { webIdentity: webIdentity("The role to assume with Upbound's token.") }),
    env: object("No source reads this.", { name: text("The name of an environment variable.") }, ["name"]),
    fs: file("No source reads this."),
  },
  ["source"],
);

const assumeRoleChain = listOf(
  "Roles to assume in order, each with the credentials of the one before.",
  object("One role of the chain.", {
    roleARN: text("The role to assume."),
    externalID: text("The external ID that the role's trust policy asks for."),
    tags: listOf(
      "Tags for the session.",
      object("A session tag.", { key: text("The tag's key."), value: text("The tag's value.") }, ["key", "value"]),
    ),
    transitiveTagKeys: listOf("The session tags that later roles inherit.", text("A tag's key.")),
  }),
);

const endpoint = object(
  "Sends calls somewhere other than AWS's usual endpoints.",
  {
    url: object(
      "How the address is made.",
      {
        type: oneOf("Static uses static, Dynamic uses dynamic, and Auto follows partitionId.", [
          "Static",
          "Dynamic",
          "Auto",
        ]),
        static: text("One URL for all the listed services."),
        dynamic: object(
          "Makes <protocol>://<service>.<region>.<host>.",
          { protocol: oneOf("The URL's scheme.", ["http", "https"]), host: text("The end of the host name.") },
          ["host", "protocol"],
        ),
      },
      ["type"],
    ),
    services: listOf(
      "The services whose calls go to url.static.",
      text("Terraform's name for a service, such as rds."),
    ),
    partitionId: text("The AWS partition, such as aws-cn. It must agree with each resource's region."),
    hostnameImmutable: flag("Whether the host name must be used as it is, with no prefix added."),
    signingName: text("The service name to sign requests with."),
    signingRegion: text("The region to sign requests with."),
    signingMethod: text("The way to sign requests."),
    source: oneOf("Whether the endpoint is one of AWS's own or a custom one.", ["ServiceMetadata", "Custom"]),
  },
  ["url"],
);

const delay = (name: string, least: string, description: string): Schema =>
  withRule(
    text(`${description} A duration of at least ${least}, which is the default.`),
    `duration(self) >= duration('${least}')`,
    `${name} must be at least ${least}`,
  );

const limiter = "self.exponentialFailureRateLimiter";

const reconciliationPolicy = withRule(
  object("How the resources that use this config are reconciled.", {
    exponentialFailureRateLimiter: withRule(
      object("The wait before a failed reconcile is tried again. It doubles with each failure.", {
        baseDelay: delay("baseDelay", "1s", "The first wait."),
        maxDelay: delay("maxDelay", "60s", "The longest wait."),
      }),
      "!has(self.maxDelay) || !has(self.baseDelay) || duration(self.maxDelay) >= duration(self.baseDelay)",
      "maxDelay must not be shorter than baseDelay",
    ),
  }),
  [
    `!has(${limiter})`,
    `!has(${limiter}.baseDelay)`,
    `has(${limiter}.maxDelay)`,
    `duration(${limiter}.baseDelay) <= duration('60s')`,
  ].join(" || "),
  "a baseDelay above 60s needs a maxDelay, since that defaults to 60s",
);

const configSpec = object(
  "How to reach AWS. The region comes from each resource.",
  {
    credentials,
    assumeRoleChain,
    endpoint,
    reconciliationPolicy,
    defaultTags: object("Tags for every resource that uses this config.", {
      tags: {
        description: "Each is kept on a resource unless its spec sets the same key.",
        type: "object",
        additionalProperties: { type: "string" },
      },
    }),
    ignoreTags: object("Tags that other tools own. Unless a spec sets one, it is never shown, copied or removed.", {
      keys: listOf("Whole keys.", { type: "string" }),
      keyPrefixes: listOf("Beginnings of keys.", { type: "string" }),
    }),
    skip_credentials_validation: flag("Do not ask STS whose credentials these are. The account is then 000000000000."),
    skip_region_validation: flag("Accept a region that the provider does not know."),
    skip_metadata_api_check: flag("Do not ask the EC2 instance metadata service for credentials."),
    skip_requesting_account_id: flag("Has no effect."),
    s3_use_path_style: flag("For the S3 provider: put the bucket in the path, not the host name."),
  },
  ["credentials"],
);

const configStatus = object("What uses this config.", {
  users: integer("How many managed resources use it. It cannot be deleted until none does."),
  conditions: conditionsSchema,
});

const age = { name: "AGE", type: "date", jsonPath: ".metadata.creationTimestamp" };

function root(description: string, properties: Record<string, Schema>, required: string[]): Version["schema"] {
  const typeFields = {
    apiVersion: text("The group and version of this object."),
    kind: text("The kind of this object."),
  };
  return {
    openAPIV3Schema: object(description, { ...typeFields, metadata: { type: "object" }, ...properties }, required),
  };
}

function config(users: string): Version {
  return {
    additionalPrinterColumns: [age, { name: "SOURCE", type: "string", jsonPath: ".spec.source", priority: 1 }],
    schema: root(`AWS credentials and settings for ${users}.`, { spec: configSpec, status: configStatus }, ["spec"]),
    subresources: { status: {} },
  };
}

function usage(scope: Scope): Version {
  const name = text("The name of the config.");
  const providerConfigRef =
    scope === "Cluster"
      ? object("The config in use.", { name, policy: policySchema }, ["name"])
      : object("The config in use.", { name, kind: text("ProviderConfig or ClusterProviderConfig.") }, [
          "kind",
          "name",
        ]);
  const resourceRef = object(
    "The managed resource that uses it.",
    {
      apiVersion: text("The resource's group and version."),
      kind: text("The resource's kind."),
      name: text("The resource's name."),
      uid: text("The resource's UID."),
    },
    ["apiVersion", "kind", "name"],
  );
  return {
    additionalPrinterColumns: [
      age,
      { name: "CONFIG-NAME", type: "string", jsonPath: ".providerConfigRef.name" },
      { name: "RESOURCE-KIND", type: "string", jsonPath: ".resourceRef.kind" },
      { name: "RESOURCE-NAME", type: "string", jsonPath: ".resourceRef.name" },
    ],
    schema: root(
      "A provider's record that a managed resource uses a config, which holds back the config's deletion.",
      { providerConfigRef, resourceRef },
      ["providerConfigRef", "resourceRef"],
    ),
    subresources: {},
  };
}

function crd(group: string, kind: string, scope: Scope, version: Version): object {
  const singular = kind.toLowerCase();
  const plural = `${singular}s`;
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope,
      names: { kind, listKind: `${kind}List`, singular, plural, categories: ["crossplane", "providerconfig", "aws"] },
      versions: [{ name: "v1beta1", served: true, storage: true, ...version }],
    },
  };
}

export function configCrds(): object[] {
  const crds = [
    crd("aws.m.upbound.io", "ClusterProviderConfig", "Cluster", config("namespaced resources in any namespace")),
    crd("aws.m.upbound.io", "ProviderConfig", "Namespaced", config("the resources in its namespace")),
    crd("aws.m.upbound.io", "ProviderConfigUsage", "Namespaced", usage("Namespaced")),
    crd("aws.upbound.io", "ProviderConfig", "Cluster", config("cluster-scoped resources")),
    crd("aws.upbound.io", "ProviderConfigUsage", "Cluster", usage("Cluster")),
  ];
  // Through JSON, so that no two places share an object, which YAML would write as an alias.
  return JSON.parse(JSON.stringify(crds)) as object[];
}
