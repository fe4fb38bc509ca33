import { exampleOf, type Tenant } from "@hawser/testkit";

interface Changes {
  name?: string;
  annotations?: Record<string, string>;
  labels?: Record<string, string>;
  spec?: object;
  /** An undefined field is left out. */
  forProvider?: object;
}

function variantsOf(title: string) {
  return ({ name, annotations, labels, spec, forProvider }: Changes = {}) => {
    const { subject } = exampleOf(title);
    return {
      ...subject,
      metadata: { name: name ?? subject.metadata.name, annotations, labels },
      spec: { ...subject.spec, ...spec, forProvider: { ...subject.spec.forProvider, ...forProvider } },
    };
  };
}

export const api = variantsOf("apigatewayv2/API");
export const integration = variantsOf("apigatewayv2/Integration");
export const broker = variantsOf("mq/Broker");
export const cluster = variantsOf("ecs/Cluster");
export const taskDefinition = variantsOf("ecs/TaskDefinition");
export const instance = variantsOf("rds/Instance");
export const restore = variantsOf("rds/Instance/point-in-time");
export const subnetGroup = variantsOf("rds/SubnetGroup");

export const roleIn = (account: string, name: string) => ({ roleARN: `arn:aws:iam::${account}:role/${name}` });

/** The tenant's own ProviderConfig, as far as is needed to find it. */
export const configOf = ({ name, namespaced }: Tenant) => ({
  apiVersion: namespaced ? "aws.m.upbound.io/v1beta1" : "aws.upbound.io/v1beta1",
  kind: "ProviderConfig",
  metadata: { name, ...(namespaced && { namespace: name }) },
});

export const secretOf = (tenant: Tenant, name: string) => ({
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name, namespace: tenant.name },
});

/** Creates the manifest as the tenant's own, without waiting for it. */
export const submit = (tenant: Tenant, manifest) => tenant.create(tenant.own(manifest));
