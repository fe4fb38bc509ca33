/** Stand-ins for the values that a plan cannot know. They pass through the providers' code as ordinary text. */
import type { KubeObject } from "@hawser/kube";
import { ANNOTATIONS, asFields, asText, type Fields, type Reference, valueAt } from "@hawser/runtime";

/** In lower case, since some hooks fold it. */
export const AFTER_APPLY = "hawser-known-after-apply";
export const ONLY_IN_CLUSTER = "hawser-known-to-the-cluster";

export const holds = (value: unknown, mark: string): boolean => JSON.stringify(value ?? null).includes(mark);

export const isUnknown = (value: unknown): boolean => holds(value, AFTER_APPLY) || holds(value, ONLY_IN_CLUSTER);

export function withoutMarks(text: string): string {
  return text.replace(new RegExp(`[\\w:/-]*(${AFTER_APPLY}|${ONLY_IN_CLUSTER})`, "g"), "(not known yet)");
}

/** A copy of the target with `mark` for each value that the references would take from it and that it lacks. */
export function withMarks<T extends KubeObject>(target: T, references: readonly Reference[], mark: string): T {
  const copy = structuredClone(target);
  const spec = asFields(valueAt(copy, ["spec", "forProvider"]));
  for (const { from = ["metadata", "annotations", ANNOTATIONS.externalName], target: type } of references) {
    if (type.kind !== target.kind || !target.apiVersion.startsWith(`${type.family}.`)) continue;
    const name = from.at(-1) ?? "";
    const block = from.slice(0, -1).reduce<Fields>((parent, step) => asFields((parent[step] ??= {})), asFields(copy));
    // Some hooks check what an ARN is of.
    const shaped = /arn$/i.test(name) ? `arn:aws:${type.family}:::${type.kind.toLowerCase()}:${mark}` : mark;
    block[name] = asText(block[name]) ?? asText(spec[name]) ?? shaped;
  }
  return copy;
}
