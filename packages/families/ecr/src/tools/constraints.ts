import { type Constraints, kindConstraints as of, type TextRule } from "@hawser/binding";
import type * as Types from "../../generated/index.ts";

const PART = "[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*";
const PATH = `${PART}(/${PART})*`;
const words = "lower-case letters and digits, in groups joined by . _ - or /";

const name: TextRule = { length: [2, 256], form: { pattern: new RegExp(`^${PATH}$`), words } };
const prefix = (most: number): TextRule => ({
  length: [2, most],
  form: { pattern: new RegExp(`^(${PATH}/?|ROOT)$`), words: `${words}, or ROOT` },
});
const exclusions = {
  "imageTagMutabilityExclusionFilter.filter": {
    length: [1, 128],
    form: { pattern: /^[\w.*-]*$/, words: "letters, digits and _ . * -" },
  },
} satisfies Record<string, TextRule>;

export const constraints: Constraints = {
  LifecyclePolicy: of<Types.LifecyclePolicyTypes>({ fields: { repository: name } }),
  PullThroughCacheRule: of<Types.PullThroughCacheRuleTypes>({
    fields: {
      ecrRepositoryPrefix: prefix(30),
      upstreamRepositoryPrefix: prefix(30),
      credentialArn: {
        length: [1, 612],
        form: {
          pattern: /^arn:.*:secret:ecr-pullthroughcache\/./,
          words: "characters: the ARN of a secret whose name starts with ecr-pullthroughcache/",
        },
      },
    },
  }),
  RegistryScanningConfiguration: of<Types.RegistryScanningConfigurationTypes>({
    fields: {
      "rule.repositoryFilter.filter": {
        length: [1, 256],
        form: { pattern: /^[a-z0-9._/*-]*$/, words: "lower-case letters, digits and . _ / * -" },
      },
    },
  }),
  ReplicationConfiguration: of<Types.ReplicationConfigurationTypes>({
    fields: {
      "replicationConfiguration.rule.destination.registryId": {
        length: [12, 12],
        form: { pattern: /^\d*$/, words: "digits" },
      },
    },
  }),
  Repository: of<Types.RepositoryTypes>({ name, fields: exclusions }),
  RepositoryCreationTemplate: of<Types.RepositoryCreationTemplateTypes>({
    fields: { prefix: prefix(256), description: { length: [0, 256] }, ...exclusions },
  }),
  RepositoryPolicy: of<Types.RepositoryPolicyTypes>({ fields: { repository: name } }),
};
