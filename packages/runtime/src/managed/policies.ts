import { Refusal } from "./kind.ts";
import { ANNOTATIONS, annotation, type ManagedObject } from "./object.ts";

export interface Policies {
  create: boolean;
  update: boolean;
  delete: boolean;
  lateInitialize: boolean;
  observeOnly: boolean;
}

/** Whether the policies rule out every write to the resource. An empty list only pauses, and gives nothing up. */
export const onlyObserves = ({ spec: { managementPolicies: listed = [] } }: ManagedObject): boolean =>
  listed.length > 0 && listed.every((policy) => policy === "Observe" || policy === "LateInitialize");

export const isPaused = (object: ManagedObject, policiesEnabled = true): boolean =>
  annotation(object, ANNOTATIONS.paused) === "true" ||
  (policiesEnabled && object.spec.managementPolicies?.length === 0);

/** Crossplane's valid sets without Create, as sorted initials. With Observe and Create, any set is valid. */
const VALID_WITHOUT_CREATE = new Set(["O", "DO", "OU", "LO", "LOU"]);

export function policiesOf(spec: ManagedObject["spec"], enabled: boolean): Policies {
  const listed = new Set(spec.managementPolicies ?? ["*"]);
  if (listed.size === 1 && listed.has("*")) {
    const orphan = spec.deletionPolicy === "Orphan";
    return { create: true, update: true, delete: !orphan, lateInitialize: true, observeOnly: false };
  }
  const shown = `\`spec.managementPolicies\` is set to a value([${[...listed].join(" ")}])`;
  if (!enabled) throw new Refusal(`${shown}, but --enable-management-policies is off`);
  const initials = [...listed].map((name) => name.charAt(0)).sort();
  const valid = listed.has("Create")
    ? listed.has("Observe") && !listed.has("*")
    : VALID_WITHOUT_CREATE.has(initials.join(""));
  if (!valid) throw new Refusal(`${shown} which is not supported`);
  return {
    create: listed.has("Create"),
    update: listed.has("Update"),
    delete: listed.has("Delete"),
    lateInitialize: listed.has("LateInitialize"),
    observeOnly: listed.size === 1,
  };
}
