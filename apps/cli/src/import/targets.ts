import { type Discovered, referenceValue } from "@hawser/binding";
import type { Reference } from "@hawser/runtime";
import { remembered } from "../aws/memo.ts";

/** The resources by the value that a reference to each would give. */
export class Targets {
  readonly #resources: readonly Discovered[];
  readonly #byValue = new Map<Reference, Map<string, Discovered[]>>();

  constructor(resources: readonly Discovered[]) {
    this.#resources = resources;
  }

  giving(reference: Reference, value: string): Discovered[] {
    return remembered(this.#byValue, reference, () => this.#index(reference)).get(value) ?? [];
  }

  #index(reference: Reference): Map<string, Discovered[]> {
    const index = new Map<string, Discovered[]>();
    for (const resource of this.#resources) {
      const { family, kind } = resource.bound.table;
      const isTarget = family === reference.target.family && kind === reference.target.kind;
      const value = isTarget ? referenceValue(reference, resource.found) : undefined;
      if (value === undefined) continue;
      // A service names its task definition by the end of the ARN.
      const forms = value.startsWith("arn:") ? [value, value.slice(value.lastIndexOf("/") + 1)] : [value];
      for (const form of new Set(forms)) remembered(index, form, () => []).push(resource);
    }
    return index;
  }
}
