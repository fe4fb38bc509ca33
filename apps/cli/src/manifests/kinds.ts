import { FAMILIES, familyOfGroup, groupsOf, splitApiVersion } from "@hawser/sandbox";
import type { AnyObject, Crd, Family, Schema } from "@hawser/sandbox";
import type { Mismatch } from "./schema-check.ts";
import { closest, didYouMean } from "./spelling.ts";

/** Where the CRDs come from. A family's are read only when a manifest needs them. */
export interface CrdSource {
  crds(family: Family): readonly Crd[];
}

export interface KnownKind {
  /** Absent for Kubernetes' own kinds. */
  crd?: Crd;
  /** Of the whole object. */
  schema: Schema;
}

export interface UnknownKind extends Mismatch {
  /** The group seems to be someone else's, and not a slip. */
  foreign?: true;
}

const text: Schema = { type: "string" };
const textMap: Schema = { type: "object", additionalProperties: text };
const anything: Schema = {};

const metadata: Schema = {
  type: "object",
  properties: {
    name: text,
    namespace: text,
    generateName: text,
    labels: textMap,
    annotations: textMap,
    finalizers: { type: "array", items: text },
    ownerReferences: anything,
    uid: anything,
    resourceVersion: anything,
    generation: anything,
    selfLink: anything,
    creationTimestamp: anything,
    deletionTimestamp: anything,
    deletionGracePeriodSeconds: anything,
    managedFields: anything,
  },
};

const unchecked: Schema = { additionalProperties: true };

/** The kinds that go with managed resources are checked early. The API server checks the others. */
const coreSchemas = new Map<string, Schema>([
  ["Secret", { properties: { type: text, immutable: { type: "boolean" }, data: textMap, stringData: textMap } }],
  ["ConfigMap", { properties: { immutable: { type: "boolean" }, data: textMap, binaryData: textMap } }],
  ["Namespace", { properties: { spec: anything } }],
  ...[
    ...["Endpoints", "Event", "LimitRange", "Node", "PersistentVolume", "PersistentVolumeClaim", "Pod", "PodTemplate"],
    ...["ReplicationController", "ResourceQuota", "Service", "ServiceAccount"],
  ].map((kind): [string, Schema] => [kind, unchecked]),
]);

const kubernetesGroup = /^(apps|autoscaling|batch|policy|.+\.k8s\.io)$/;

/** Finds the schema for an object's apiVersion and kind, or says which of the two is wrong. */
export function lookUpKind({ apiVersion, kind }: AnyObject, source: CrdSource): KnownKind | UnknownKind {
  const { group, version } = splitApiVersion(apiVersion);
  if (kubernetesGroup.test(group)) return { schema: ofObject(unchecked) };
  if (apiVersion === "v1") {
    const schema = coreSchemas.get(kind);
    return schema ? { schema: ofObject(schema) } : unknownKind(kind, "v1", [...coreSchemas.keys()]);
  }

  const family = familyOfGroup(group);
  if (!family) return { path: ["apiVersion"], ...unknownGroup(apiVersion) };
  const crds = source.crds(family).filter(({ spec }) => spec.group === group);
  const crd = crds.find(({ spec }) => spec.names.kind === kind);
  if (!crd) return unknownKind(kind, group, crds.map(({ spec }) => spec.names.kind).sort());

  const versions = crd.spec.versions.filter(({ served }) => served);
  const found = versions.find(({ name }) => name === version);
  if (found) return { crd, schema: ofObject(found.schema.openAPIV3Schema) };
  const names = versions.map(({ name }) => name).join(", ");
  return { path: ["apiVersion"], message: `unknown version ${version}; ${group} serves this kind as ${names}` };
}

/** A CRD leaves metadata undescribed, and a status in a manifest is never applied. */
function ofObject(schema: Schema): Schema {
  const properties = { ...schema.properties, apiVersion: text, kind: text, metadata, status: anything };
  return { ...schema, type: "object", properties };
}

function unknownKind(kind: string, group: string, kinds: string[]): Mismatch {
  const hint = didYouMean(kind, kinds) || `; it has ${kinds.join(", ")}`;
  return { path: ["kind"], message: `unknown kind in ${group}${hint}` };
}

function unknownGroup(apiVersion: string): Omit<UnknownKind, "path"> {
  const { group, version } = splitApiVersion(apiVersion);
  const problem = `unknown apiVersion ${apiVersion}`;
  if (familyOfGroup(apiVersion)) return { message: `${problem}; add a version, as in ${apiVersion}/v1beta1` };
  if (/^(apiextensions|pkg|meta\.pkg|ops|protection)\.crossplane\.io$/.test(group)) {
    return {
      message: `${problem}; this kind needs Crossplane itself, so give the managed resources instead`,
      foreign: true,
    };
  }
  // The groups share a long ending, so only the service's name can tell a slip from another service.
  const [service = ""] = group.split(".");
  const services = FAMILIES.filter((family) => family !== "config");
  if (/\.aws\.(jet\.)?crossplane\.io$/.test(group) && [...services, "database"].includes(service)) {
    return { message: `${problem}; \`hawser convert\` rewrites this provider's objects` };
  }
  const meant = service === "aws" ? "config" : closest(service, services);
  const otherService = meant !== service && service.length <= 3 && /\.aws(\.m)?\.upbound\.io$/.test(group);
  const suggestion = meant && !otherService ? closest(group, groupsOf(meant)) : undefined;
  if (suggestion !== undefined) return { message: `${problem}; did you mean "${suggestion}/${version}"?` };
  const foreign = otherService || (group.includes(".") && !services.includes(service));
  return { message: `${problem}; Hawser has providers for ${services.join(", ")}`, ...(foreign && { foreign }) };
}
