/** A mode and its exclusion filters are one setting, which a Repository and a template both have. */
import { type FieldDefinitions, isEmpty } from "@hawser/binding";
import { asText, type Fields, Refusal } from "@hawser/runtime";
import type { RepositoryTypes } from "../generated/repository.types.ts";

interface Mutability {
  imageTagMutability?: unknown;
  imageTagMutabilityExclusionFilter?: unknown;
}

const takesFilters = (mode: unknown): boolean => asText(mode)?.endsWith("_WITH_EXCLUSION") ?? false;

export const mutabilityFields = {
  imageTagMutability: { default: "MUTABLE", sendWith: ["imageTagMutabilityExclusionFilter"], neededForReady: true },
  // A copy would stand in the way of a change to a mode that takes none.
  imageTagMutabilityExclusionFilter: {
    sdk: "imageTagMutabilityExclusionFilters",
    sendWith: ["imageTagMutability"],
    zero: "notOnCreate",
    lateInit: false,
  },
} satisfies FieldDefinitions<RepositoryTypes>;

function checkFilters<Spec extends Mutability>(spec: Spec): Spec {
  if (takesFilters(spec.imageTagMutability) || isEmpty(spec.imageTagMutabilityExclusionFilter)) return spec;
  throw new Refusal(
    "imageTagMutabilityExclusionFilter needs imageTagMutability to be MUTABLE_WITH_EXCLUSION or IMMUTABLE_WITH_EXCLUSION",
  );
}

/** AWS takes no empty list, and the live filters end with the mode that they belonged to. */
function dropIdleFilters({ request, want }: { request: Fields; want: Mutability }): void {
  const { imageTagMutability, imageTagMutabilityExclusionFilters: filters } = request;
  if (imageTagMutability === undefined) return;
  checkFilters({ ...want, imageTagMutability });
  if (!takesFilters(imageTagMutability) || isEmpty(filters)) delete request.imageTagMutabilityExclusionFilters;
}

export const mutabilityHooks = { beforeCreate: checkFilters, beforeUpdate: dropIdleFilters };
