import { expect, test } from "vitest";
import { PAST_A_POLL, READY, refusal, Scripted } from "../../../../test/simulation/mapper/scripted.ts";
import { PullThroughCacheRule } from "../generated/pull-through-cache-rule.ts";
import { RepositoryCreationTemplate } from "../generated/repository-creation-template.ts";

const quay = { ecrRepositoryPrefix: "quay", upstreamRegistryUrl: "quay.io" };

function cache(live?: object) {
  const aws = { rule: live as any };
  const s = new Scripted(PullThroughCacheRule, {
    CreatePullThroughCacheRule: (input) => (aws.rule = { upstreamRepositoryPrefix: "ROOT", ...input }),
    DescribePullThroughCacheRules({ ecrRepositoryPrefixes: [prefix] = ["quay"] }) {
      if (prefix !== aws.rule?.ecrRepositoryPrefix) throw refusal("PullThroughCacheRuleNotFoundException");
      return { pullThroughCacheRules: [aws.rule] };
    },
    UpdatePullThroughCacheRule: (input) => void Object.assign(aws.rule, input),
  });
  return { s, aws };
}

test("a final slash is no difference", async () => {
  const { s } = cache();
  await s.apply({ ...quay, ecrRepositoryPrefix: "quay/", upstreamRepositoryPrefix: "coreos/" }, {}, 2 * PAST_A_POLL);
  expect([s.conditions, s.status.id, s.writes.length]).toMatchObject([READY, "quay", 1]);
});

test("a stranger's rule is found under either spelling", async () => {
  const { s } = cache(quay);
  await s.apply({ ...quay, ecrRepositoryPrefix: "quay/" });
  expect([s.conditions.Synced, s.writes]).toEqual([expect.stringContaining("did not create it"), []]);
});

test("a new role keeps the upstream's role, for which the API has no field", async () => {
  const { s, aws } = cache();
  await s.given({ ...quay, customRoleArn: "old" });
  aws.rule.upstreamRoleArn = "theirs";
  await s.edit({ customRoleArn: "new" });
  const input = { ecrRepositoryPrefix: "quay", customRoleArn: "new", upstreamRoleArn: "theirs" };
  expect(s.writes).toEqual([{ UpdatePullThroughCacheRule: input }]);
});

test("a secret that has no value yet is a wait", async () => {
  const { s } = cache();
  const create = s.script.CreatePullThroughCacheRule!;
  s.script.CreatePullThroughCacheRule = () => {
    throw refusal("UnableToAccessSecretException");
  };
  await s.apply({ ...quay, credentialArn: "secret" }, {}, 30_000);
  expect(s.conditions).toMatchObject({ Synced: READY.Synced, Ready: expect.stringContaining("to be readable") });
  s.script.CreatePullThroughCacheRule = create;
  await s.wait();
  expect(s.conditions).toMatchObject(READY);
});

test.for([
  [{ resourceTags: { team: "shop" } }, 1],
  [{ encryptionConfiguration: [{ encryptionType: "KMS" }] }, 1],
  [{ encryptionConfiguration: [{ encryptionType: "AES256" }] }, 0],
  [{ resourceTags: { team: "shop" }, customRoleArn: "role" }, 0],
] as const)("a template with %j warns %i times that it needs a role", ([spec, count]) => {
  expect(RepositoryCreationTemplate.config.hooks?.cautions?.(spec, { path: "create" })).toHaveLength(count);
});

test("a template whose prefix only begins the same is another template", async () => {
  const repositoryCreationTemplates = [{ prefix: "prod/team", appliedFor: ["REPLICATION"] }];
  const s = new Scripted(RepositoryCreationTemplate, {
    DescribeRepositoryCreationTemplates: () => ({ repositoryCreationTemplates }),
    CreateRepositoryCreationTemplate(input) {
      repositoryCreationTemplates.push(input);
      return { repositoryCreationTemplate: input };
    },
  });
  await s.apply({ prefix: "prod", appliedFor: ["CREATE_ON_PUSH"] }, {}, PAST_A_POLL);
  expect([s.conditions, s.operations]).toMatchObject([READY, ["CreateRepositoryCreationTemplate"]]);
});
