import type { Recipe } from "@hawser/binding";
import { familyOfGroup, splitApiVersion } from "@hawser/catalog";
import { familyGroup } from "@hawser/runtime";
import { familyNames, findKind } from "../../catalogue.ts";
import type { ConvertOptions, Draft } from "../draft.ts";
import { remarkOnNeighbours } from "./namespaced.ts";
import { RECIPES_BY_GROUP } from "./recipes.ts";

/** The API groups whose objects these options convert, but for those that are namespaced already. */
export function sourceGroups({ namespace }: ConvertOptions): string[] {
  return [
    ...RECIPES_BY_GROUP.keys(),
    ...(namespace === undefined ? [] : familyNames.map((name) => familyGroup(name, false))),
  ];
}

/** Nothing for an object that passes through. */
export async function recipeFor(draft: Draft): Promise<Recipe | undefined> {
  const { object } = draft.manifest;
  const { group, version } = splitApiVersion(object.apiVersion);
  const recipes = RECIPES_BY_GROUP.get(group);
  const recipe = recipes && Object.hasOwn(recipes, object.kind) ? recipes[object.kind] : undefined;
  if (recipe) return typeof recipe === "function" ? recipe(draft.forProvider) : recipe;

  const ours = await findKind(object);
  if (!ours || draft.options.namespace === undefined) return undefined;
  const same = { family: ours.family.name, kind: object.kind };
  if (ours.namespaced) return isElsewhere(draft) ? { ...same, prepare: () => remarkOnNeighbours(draft) } : undefined;
  const conversion = ours.family.conversions.find(({ kind }) => kind === object.kind);
  return { ...same, fields: conversion?.versions[version]?.renamed };
}

/** Of a namespaced kind. A base's namespace is for its composite to choose. */
function isElsewhere({ manifest, options: { namespace }, isBase }: Draft): boolean {
  return namespace !== undefined && namespace !== manifest.object.metadata.namespace && !isBase;
}

/** Says why an object passes through, if that could surprise. */
export async function remarkOnUnchanged(draft: Draft): Promise<void> {
  const { object } = draft.manifest;
  const { group } = splitApiVersion(object.apiVersion);
  const ours = await findKind(object);
  const moving = draft.options.namespace !== undefined;
  if (ours) {
    const why = moving ? "it is in that namespace already" : "Hawser serves it, and only --namespace would change it";
    if (!draft.isBase) draft.note(["apiVersion"], `it is printed unchanged: ${why}`);
  } else if (
    /(^|\.)aws\.(jet\.)?crossplane\.io$/.test(group) ||
    (moving && /(^|\.)aws\.upbound\.io$/.test(group)) ||
    (isElsewhere(draft) && group.endsWith(".aws.m.upbound.io"))
  ) {
    const config = moving ? "ClusterProviderConfig of aws.m.upbound.io" : "ProviderConfig of aws.upbound.io";
    const why = object.kind === "ProviderConfig" ? `write a ${config} with this name` : "Hawser has no such kind";
    const isOtherFamily = !RECIPES_BY_GROUP.has(group) && !group.startsWith("aws.") && !familyOfGroup(group);
    draft.remark("not carried", ["kind"], `it is printed unchanged: ${why}`, isOtherFamily ? group : undefined);
  }
}
