import type { KindRecipes } from "@hawser/binding";
import { recipeModules } from "../../../generated/recipes.ts";
import { loadAll } from "../../catalogue.ts";

export const RECIPES = await loadAll(recipeModules, ({ recipes }) => recipes);

const byGroup = new Map<string, KindRecipes>();
// An older provider's group may hold kinds of several families.
for (const [group, kinds] of [...RECIPES.values()].flatMap(({ groups }) => Object.entries(groups))) {
  byGroup.set(group, { ...byGroup.get(group), ...kinds });
}

export const RECIPES_BY_GROUP: ReadonlyMap<string, KindRecipes> = byGroup;
