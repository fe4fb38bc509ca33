import { expect, test } from "vitest";
import { Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { Definition } from "../generated/definition.ts";

test("the create's token is long enough, and an edit keeps a language that the API has no field for", async () => {
  const aws: { queryDefinitions: object[] } = { queryDefinitions: [] };
  const s = new Scripted(Definition, {
    DescribeQueryDefinitions: () => aws,
    PutQueryDefinition(input) {
      aws.queryDefinitions = [{ ...input, queryDefinitionId: "1", queryLanguage: "SQL" }];
      return { queryDefinitionId: "1" };
    },
  });
  await s.apply({ name: "errors", queryString: "SELECT 1" });
  await s.edit({ queryString: "SELECT 2" });
  expect(s.writes.map((write) => write.PutQueryDefinition)).toEqual([
    { name: "errors", queryString: "SELECT 1", clientToken: expect.stringMatching(/^\S{36,128}$/) },
    { name: "errors", queryString: "SELECT 2", queryDefinitionId: "1", queryLanguage: "SQL" },
  ]);
});
