import type { Discovered } from "@hawser/binding";
import {
  ANNOTATIONS,
  asText,
  blocksAt,
  familyGroup,
  type Fields,
  type ManagedObject,
  type Reference,
} from "@hawser/runtime";
import { parametersOf } from "./parameters.ts";
import { Targets } from "./targets.ts";

export interface ManifestSettings {
  managementPolicies: string[];
  namespace?: string | undefined;
  providerConfigRef?: { name: string; kind?: string } | undefined;
}

const SECRET_NAMESPACE = "crossplane-system";

/** A manifest for each resource. A value that names another of them becomes a reference to its object. */
export function manifestsOf(
  resources: readonly Discovered[],
  names: ReadonlyMap<Discovered, string>,
  { namespace, managementPolicies, providerConfigRef }: ManifestSettings,
): ManagedObject[] {
  const targets = new Targets(resources);
  return resources.map((resource) => {
    const { family, kind, versions, references } = resource.bound.table;
    const name = names.get(resource) ?? "";
    const parameters = parametersOf(resource, {
      name: `${name}-password`,
      ...(namespace === undefined && { namespace: SECRET_NAMESPACE }),
      key: "password",
    });
    const literal = { ...parameters.forProvider };
    for (const reference of references) {
      for (const { block } of blocksAt(parameters.forProvider, reference.path.slice(0, -1))) {
        link(block, reference, (value) => {
          const target = targets.giving(reference, value).find((each) => each !== resource && isBeside(each, literal));
          return target && names.get(target);
        });
      }
    }
    const namespaced = namespace !== undefined;
    return {
      apiVersion: `${familyGroup(family, namespaced)}/${namespaced ? versions.namespaced : versions.cluster}`,
      kind,
      metadata: {
        name,
        ...(namespaced && { namespace }),
        annotations: { [ANNOTATIONS.externalName]: resource.found.externalName },
      },
      spec: {
        managementPolicies,
        ...(providerConfigRef && { providerConfigRef }),
        ...parameters,
        forProvider: regionFirst(parameters.forProvider),
      },
    };
  });
}

/** Every API has a stage of the same name, so a target must have the parents that the holder names. */
const isBeside = ({ found }: Discovered, holder: Fields): boolean =>
  Object.entries(found.place).every(([field, value]) => (asText(holder[field]) ?? value) === value);

/** A field takes refs or values, so a list is linked only if all of its items can be. */
function link(block: Fields, reference: Reference, objectFor: (value: string) => string | undefined): void {
  const field = reference.path.at(-1) ?? "";
  const objects = [block[field] ?? []].flat().map((value) => objectFor(asText(value) ?? ""));
  if (objects.length === 0 || objects.includes(undefined)) return;
  const refs = objects.map((name) => ({ name }));
  Reflect.deleteProperty(block, field);
  block[reference.ref] = reference.many ? refs : refs[0];
}

function regionFirst({ region, ...rest }: Fields): Fields {
  return {
    ...(region !== undefined && { region }),
    ...Object.fromEntries(Object.entries(rest).sort(([a], [b]) => (a < b ? -1 : 1))),
  };
}
