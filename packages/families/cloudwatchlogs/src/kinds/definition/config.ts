import { byListing, defineKind, fromResource, identifierFromProvider } from "@hawser/binding";
import type { DefinitionTypes } from "../../../generated/definition.types.ts";
import family from "../../family.ts";

export default defineKind<DefinitionTypes>(family, "Definition", {
  // It has no tags and no description, so only a name that was free can lead back to it after a lost create.
  externalName: identifierFromProvider("queryDefinitionId", { uniqueBy: "name" }),
  idempotencyToken: "clientToken",
  create: "PutQueryDefinition",
  read: "DescribeQueryDefinitions",
  pickFrom: "queryDefinitions",
  list: "DescribeQueryDefinitions",
  bulk: byListing(),
  update: "PutQueryDefinition",
  updateReplaces: true,
  // The API has no field for these, and an edit must not reset them.
  updateWith: { queryLanguage: fromResource("queryLanguage"), parameters: fromResource("parameters") },
  delete: "DeleteQueryDefinition",
  fields: {
    arn: {
      read: async ({ partition, place, account, resource }) =>
        `arn:${partition}:logs:${place.region ?? ""}:${await account()}:query-definition:${resource.queryDefinitionId ?? ""}`,
    },
    logGroupNames: { zero: "unset" },
  },
  hooks: {
    create({ request }, standard) {
      // AWS wants at least 36 characters, and our tokens have 32.
      request.clientToken = `hawser-${String(request.clientToken)}`;
      return standard();
    },
  },
});
