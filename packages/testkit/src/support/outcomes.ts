/** What the inventory cannot show: the value of a setting, and that a secret is the one that AWS gave out. */
import { isDeepStrictEqual } from "node:util";
import { AwsError } from "@hawser/aws";
import { valueAt } from "@hawser/runtime";
import type { Example } from "./examples.ts";
import { recordOf, type Tenant } from "./tenant.ts";
import { createCallsOf } from "./traits.ts";
import { until } from "./world.ts";

export type SettingStep = "created" | "edited" | "deleted";

function matches(expected: unknown, value: unknown) {
  const pattern = typeof expected === "string" ? /^\/(.*)\/$/s.exec(expected)?.[1] : undefined;
  if (pattern === undefined) return isDeepStrictEqual(expected, value);
  return typeof value === "string" && new RegExp(pattern).test(value);
}

/** Waits until AWS has the value that the test plan gives a setting after `step`. `forProvider` is as stored. */
export async function expectSetting(tenant: Tenant, { family, plan }: Example, forProvider, step: SettingStep) {
  if (!plan.setting) return;
  const { read, input = {}, at, created, edited = created, deleted = edited } = plan.setting;
  const expected = { created, edited, deleted }[step];
  const request = JSON.parse(JSON.stringify(input), (_key, value) =>
    typeof value === "string" ? value.replace(/\{\{(\w+)\}\}/g, (_all, field) => forProvider[field]) : value,
  );
  let value: unknown;
  const isThere = async () => {
    value = await tenant.outside(family.name, read, request, forProvider.region).then(
      (response) => valueAt(response, at.split(".")) ?? null,
      (error: unknown) => {
        if (error instanceof AwsError) return error.code;
        throw error;
      },
    );
    return matches(expected, value);
  };
  await until(() => `${at} to be ${JSON.stringify(expected)} once ${step}, and not ${JSON.stringify(value)}`, isThere);
}

/**
 * Throws unless the connection Secret has what AWS gave out, in its answer to the create that made the object's
 * resource. Resolves to those secrets.
 */
export async function expectIssuedSecrets(tenant: Tenant, { bound }: Example, object): Promise<string[]> {
  const fields = bound.table.issued?.filter(({ publishAs }) => publishAs) ?? [];
  if (fields.length === 0) return [];
  const name = object.spec.writeConnectionSecretToRef?.name;
  if (!name) throw new Error(`the example of ${object.kind} needs a writeConnectionSecretToRef`);
  const published = (await tenant.secret(name)) ?? {};
  const creates = tenant.accepted(...createCallsOf(bound));
  // Where the user names the resource, no answer need hold its id.
  const create = creates.findLast(({ response }) => response?.includes(recordOf(object).id ?? "")) ?? creates.at(-1);
  return fields.flatMap(({ member, publishAs = [] }) =>
    publishAs.flatMap((key) => {
      const value = published[key];
      // Which of its secrets an answer holds may depend on the request.
      if (!value && member && create?.response?.includes(member.path.at(-1)!) === false) return [];
      if (!value) throw new Error(`the connection Secret lacks ${key}`);
      // A value that is worked out from the answer is not in it.
      if (member && !create?.response?.includes(value))
        throw new Error(`${key} in the connection Secret is not what AWS gave out for ${recordOf(object).id}`);
      return value;
    }),
  );
}
