import type { Resource } from "@hawser/kube";

/** A kind, at whichever version is served. */
export interface ObjectType {
  group: string;
  kind: string;
}

export class MissingKindError extends Error {
  override readonly name = "MissingKindError";

  constructor({ group, kind }: ObjectType) {
    super(`the CRD of kind ${kind} in group ${group} is not installed: install or activate the provider that has it`);
  }
}

export function missingPermission(verb: "get" | "list", { plural, group }: Resource, cause: unknown): Error {
  return new Error(
    `the provider's service account may not ${verb} ${plural} in group ${group}: grant it get, list and watch, ` +
      "as docs/managed-resources.md#references-to-other-providers shows",
    { cause },
  );
}
