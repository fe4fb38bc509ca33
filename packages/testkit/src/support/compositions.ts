/** Small Compositions and XRDs, for tests of `validate` and `convert`. */

const TYPE = { apiVersion: "example.org/v1", kind: "XStore" };

/** `type` is as in "rds.aws.upbound.io/v1beta3 Instance". */
export function baseOf(type: string, forProvider: object = {}, spec: object = {}) {
  const [apiVersion, kind] = type.split(" ");
  return { apiVersion, kind, spec: { forProvider: { region: "us-east-1", ...forProvider }, ...spec } };
}

export const patchAndTransform = (input: object) => ({
  step: "patch",
  functionRef: { name: "function-patch-and-transform" },
  input: { apiVersion: "pt.fn.crossplane.io/v1beta1", kind: "Resources", ...input },
});

export const compositionOf = (spec: object) => ({
  apiVersion: "apiextensions.crossplane.io/v1",
  kind: "Composition",
  metadata: { name: "store" },
  spec: { compositeTypeRef: TYPE, ...spec },
});

export const pipelineOf = (...pipeline: object[]) => compositionOf({ mode: "Pipeline", pipeline });

/** The fields are given as their schemas, or as just their types. */
export function definitionOf(spec: object, status: object = {}, scope?: string) {
  const section = (fields: object) => ({
    type: "object",
    properties: Object.fromEntries(
      Object.entries(fields).map(([name, type]) => [name, typeof type === "string" ? { type } : type]),
    ),
  });
  const openAPIV3Schema = { type: "object", properties: { spec: section(spec), status: section(status) } };
  return {
    apiVersion: `apiextensions.crossplane.io/${scope ? "v2" : "v1"}`,
    kind: "CompositeResourceDefinition",
    metadata: { name: "xstores.example.org" },
    spec: {
      ...{ group: "example.org", names: { kind: TYPE.kind }, scope },
      versions: [{ name: "v1", schema: { openAPIV3Schema } }],
    },
  };
}

export const manifestsOf = (...objects: any[]) => objects.map((object) => ({ file: "a", object, lineOf: () => 1 }));

/** A patch from the composite to the composed resource. */
export const to = (toFieldPath: string, more: object = {}) => ({ fromFieldPath: "spec.value", toFieldPath, ...more });

/** A patch from the composed resource to the composite. */
export const from = (fromFieldPath: string, more: object = {}) => ({
  ...{ type: "ToCompositeFieldPath", fromFieldPath, toFieldPath: "status.value" },
  ...more,
});
