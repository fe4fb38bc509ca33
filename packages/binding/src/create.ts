import { type Applied, asFields, asText, type CreatePlan, type Desired, type Fields, Refusal } from "@hawser/runtime";
import { placeOf } from "./check.ts";
import { put } from "./codec.ts";
import { createPathsOf } from "./config.ts";
import { incarnationOf } from "./identity.ts";
import { addressOf, type BoundKind, type Found, type ObjectSession } from "./object-session.ts";
import { identityOf, resourceIn } from "./observe.ts";
import { isMember, settingsOf } from "./table.ts";
import { withDefaultTags } from "./tags.ts";
import { withToken } from "./token.ts";
import {
  appliedDigest,
  clean,
  forCreate,
  isEmpty,
  specOf,
  withLiveForInitial,
  withNestedDefaults,
  withSecrets,
} from "./values.ts";

function choosePath({ config }: BoundKind, spec: Fields): string {
  const paths = Object.entries(createPathsOf(config));
  const chosen = paths.filter(([, { when }]) => when !== undefined && !isEmpty(spec[when]));
  if (chosen.length > 1) {
    throw new Refusal(`${chosen.map(([, { when }]) => when).join(" and ")} cannot be used together`);
  }
  return (chosen[0] ?? paths.find(([, { when }]) => when === undefined))?.[0] ?? "";
}

export function planCreate(
  aws: ObjectSession,
  desired: Desired,
  token: string,
  { name, replacing }: { name?: string; replacing?: Found },
): CreatePlan {
  const { config, table } = aws;
  const [own, initial] = [clean(table.rows, desired.forProvider), clean(table.rows, desired.initProvider)];
  // A new revision keeps the live value of whatever only initProvider sets.
  const spec = replacing ? asFields(withLiveForInitial(own, initial, replacing.have)) : specOf(table.rows, desired);
  const place = replacing?.place ?? placeOf(aws, desired);
  const path = choosePath(aws, spec);
  const call = table.create[path];
  if (!call) throw new Error(`${table.kind} has no create path "${path}"`);

  const given = withSecrets(withDefaultTags(aws, spec), desired);
  const parameters = withToken(config, config.hooks?.beforeCreate?.(given, { path, token }) ?? given, token);
  const request = addressOf(call, place, name);
  if (config.idempotencyToken) request[config.idempotencyToken] = token;

  const applied: Applied = {};
  const defaults: Fields = table.tags ? { tagsAll: aws.defaultTags } : {};
  const { withoutDefaults = [], holdsBack = {} } = createPathsOf(config)[path] ?? {};
  for (const row of settingsOf(table)) {
    const held = holdsBack[row.name];
    const answer = held === true || held?.(spec) ? "afterCreate" : row.create[path];
    const fallback = withoutDefaults.includes(row.name) ? undefined : config.fields?.[row.name]?.default;
    const value = parameters[row.name] ?? fallback;
    if (isMember(answer) && parameters[row.name] === undefined) defaults[row.name] = fallback;
    if (isMember(answer)) put(request, answer, forCreate(row, withNestedDefaults(config, row, value)));
    else if (typeof answer === "object" && !isEmpty(parameters[row.name])) {
      throw new Refusal(`${row.name} cannot be used with ${call.name}: ${answer.rejected}`);
    }
    if (answer === "afterCreate" || answer === "inherited") continue;
    const source = own[row.name] ?? initial[row.name];
    if (source !== undefined) applied[row.name] = appliedDigest(config, row, source);
    for (const secret of desired.secrets) {
      if (secret.at[0] === row.name && secret.value !== undefined) applied[secret.id] = secret.fingerprint;
    }
  }

  const { uniqueBy, parameter, template, id } = config.externalName;
  const keyField = uniqueBy ?? parameter;
  const key = name ?? template?.render(place) ?? (keyField && (asText(parameters[keyField]) ?? ""));
  return {
    place,
    key,
    applied,
    defaults,
    cautions: config.hooks?.cautions?.(spec, { path }) ?? [],
    async send() {
      const context = await aws.contextAt(place);
      const standard = (): Promise<Fields> => context.call(call.name, request);
      const response = await (config.hooks?.create?.({ ...context, request }, standard) ?? standard());
      const resource = call.item ? resourceIn(asFields(response), call.item) : { [id]: key };
      return { ...identityOf(aws, place, resource), incarnation: incarnationOf(aws, resource, false) };
    },
  };
}
