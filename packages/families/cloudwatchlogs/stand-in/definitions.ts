/** moto has no saved queries. */
import { randomUUID } from "node:crypto";
import { invalid, type LogsInventory, type LogsMends, missing } from "./state.ts";

export const definitionInventory: LogsInventory = {
  Definition: {
    operations: /QueryDefinition/,
    list: ({ state }) => [...state.definitions].map(([id, { name }]) => ({ id, name })),
  },
};

export const definitionMends: LogsMends = {
  PutQueryDefinition({ clientToken, queryDefinitionId: given, ...input }, { state }) {
    if (clientToken !== undefined && !/^\S{36,128}$/.test(clientToken))
      throw invalid("clientToken must have 36 to 128 characters.");
    if (given !== undefined && !state.definitions.has(given)) throw missing("query definition");
    const queryDefinitionId = given ?? randomUUID();
    state.definitions.set(queryDefinitionId, {
      queryLanguage: "CWLI",
      ...input,
      queryDefinitionId,
      lastModified: Date.now(),
    });
    return { queryDefinitionId };
  },
  DescribeQueryDefinitions: ({ queryDefinitionNamePrefix = "" }, { state }) => ({
    queryDefinitions: [...state.definitions.values()].filter(({ name }) => name?.startsWith(queryDefinitionNamePrefix)),
  }),
  DeleteQueryDefinition({ queryDefinitionId }, { state }) {
    if (!state.definitions.delete(queryDefinitionId)) throw missing("query definition");
    return { success: true };
  },
};
