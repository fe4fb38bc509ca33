import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const upTo = (max: number): TextRule => ({ length: [1, max] });
const name = upTo(128);
const description = upTo(1024);

export const constraints: Constraints = {
  API: of<Types.APITypes>({ fields: { description, name, version: upTo(64) } }),
  Authorizer: of<Types.AuthorizerTypes>({ fields: { name } }),
  Deployment: of<Types.DeploymentTypes>({ fields: { description } }),
  DomainName: { name: upTo(512) },
  Integration: of<Types.IntegrationTypes>({ fields: { description } }),
  Model: of<Types.ModelTypes>({
    fields: { description, name: { ...name, form: { pattern: /^[a-z\d]*$/i, words: "letters and digits" } } },
  }),
  Route: of<Types.RouteTypes>({ fields: { operationName: upTo(64) } }),
  Stage: of<Types.StageTypes>({
    name: {
      ...name,
      form: { pattern: /^([\w-]*|\$default)$/, words: "letters, digits, underscores and hyphens, or $default" },
    },
    fields: { description },
  }),
  VPCLink: of<Types.VPCLinkTypes>({ fields: { name } }),
};
