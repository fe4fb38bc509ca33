import { splitApiVersion } from "@hawser/sandbox";
import { findKind } from "../../catalogue.ts";
import type { Draft } from "../draft.ts";
import type { Recipe, Recipes } from "../recipe.ts";
import { communityApiGateway } from "./community-apigatewayv2.ts";
import { communityEcs } from "./community-ecs.ts";
import { communityMq } from "./community-mq.ts";
import { communityDatabase, communityRds } from "./community-rds.ts";
import { jetEcs, jetMq, jetRds } from "./jet.ts";

const byGroup = new Map<string, Recipes>([
  ["apigatewayv2.aws.crossplane.io", communityApiGateway],
  ["database.aws.crossplane.io", communityDatabase],
  ["ecs.aws.crossplane.io", communityEcs],
  ["mq.aws.crossplane.io", communityMq],
  ["rds.aws.crossplane.io", communityRds],
  ["ecs.aws.jet.crossplane.io", jetEcs],
  ["mq.aws.jet.crossplane.io", jetMq],
  ["rds.aws.jet.crossplane.io", jetRds],
]);

/** Nothing for an object that passes through. The draft then says why, if that could surprise. */
export async function recipeFor(draft: Draft): Promise<Recipe | undefined> {
  const { object } = draft.manifest;
  const { group, version } = splitApiVersion(object.apiVersion);
  const recipes = byGroup.get(group);
  const recipe = recipes && Object.hasOwn(recipes, object.kind) ? recipes[object.kind] : undefined;
  if (recipe) return typeof recipe === "function" ? recipe(draft.forProvider) : recipe;

  const ours = await findKind(object);
  const moving = draft.options.namespace !== undefined;
  if (ours && !ours.namespaced && moving) {
    const conversion = ours.family.conversions.find(({ kind }) => kind === object.kind);
    return { family: ours.family.name, kind: object.kind, fields: conversion?.versions[version]?.renamed };
  }
  if (ours) {
    const why = ours.namespaced ? "it is namespaced already" : "Hawser serves it, and only --namespace would change it";
    draft.note(["apiVersion"], `it is printed unchanged: ${why}`);
  } else if (/(^|\.)aws\.(jet\.)?crossplane\.io$/.test(group) || (moving && /(^|\.)aws\.upbound\.io$/.test(group))) {
    const config = moving ? "ClusterProviderConfig of aws.m.upbound.io" : "ProviderConfig of aws.upbound.io";
    const why = object.kind === "ProviderConfig" ? `write a ${config} with this name` : "Hawser has no such kind";
    draft.remark("not carried", ["kind"], `it is printed unchanged: ${why}`);
  }
  return undefined;
}
