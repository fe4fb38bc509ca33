import { type Change, type ComparisonInput, type Fields, pickBy } from "@hawser/runtime";
import { put } from "./codec.ts";
import { owedSecrets, wantedOf } from "./compare.ts";
import type { AnyKind, UpdateContext } from "./config.ts";
import { addressOfFound, type Found, type ObjectSession } from "./object-session.ts";
import { contextFor, sendEach } from "./refusals.ts";
import { isMember, type SettingRow, settingsOf } from "./table.ts";
import { ALL_TAGS, asTags, tagChanges, type Tags, TOKEN_TAG } from "./tags.ts";
import { withNestedDefaults, withSecrets } from "./values.ts";

type Update = UpdateContext<AnyKind>;

async function beginUpdate(
  aws: ObjectSession,
  found: Found,
  want: Fields,
  basis?: ComparisonInput,
  changed: string[] = [],
): Promise<Update> {
  return {
    ...(await contextFor(aws, found)),
    resource: found.resource,
    request: {},
    want,
    have: found.have,
    changed: new Set(changed),
    owed: new Set(basis && owedSecrets(basis).map(({ id }) => id)),
    applied: basis?.applied ?? {},
    creating: basis?.creating ?? true,
  };
}

/** Sends only what changed, and what AWS wants beside it. */
export async function update(
  aws: ObjectSession,
  found: Found,
  basis: ComparisonInput,
  changes: Change[],
): Promise<void> {
  const { config, table } = aws;
  const want = withSecrets(wantedOf(aws, found, basis), basis.desired);
  const context = await beginUpdate(
    aws,
    found,
    want,
    basis,
    changes.map(({ field }) => field),
  );
  const changedRows = settingsOf(table).filter(({ name }) => context.changed.has(name));

  for (const row of companionsOf(aws, changedRows)) {
    // The live value, where there is one: the spec's may be equal only by meaning, such as an outgrown size.
    if (isMember(row.update)) put(context.request, row.update, found.have[row.name] ?? want[row.name]);
  }
  for (const row of changedRows) {
    const rule = config.fields?.[row.name];
    const removed = want[row.name] === undefined;
    const value = removed && typeof row.remove === "object" ? row.remove.clearTo : want[row.name];
    if (removed && typeof rule?.remove === "function") await rule.remove(context);
    else if (typeof rule?.update === "function") await rule.update(context);
    else if (row.update === "tagCalls") await retag(aws, found, tagChanges(asTags(value), found.tags));
    else if (isMember(row.update))
      put(context.request, row.update, removed ? value : withNestedDefaults(config, row, value));
    await rule?.adjust?.(context);
  }
  if (context.changed.has(ALL_TAGS)) await retag(aws, found, { add: found.defaultsOwed ?? {}, remove: [] });
  const resend = changedRows.some((row) => row.update === "resend");
  if (resend || Object.keys(context.request).length > 0) await send(aws, found, context);
}

/** Fields named by `sendWith`, and those that share a struct of the request, since AWS replaces a struct whole. */
function companionsOf({ config, table }: ObjectSession, changed: SettingRow[]): SettingRow[] {
  const rootOf = ({ update }: SettingRow): string | undefined =>
    isMember(update) && !update.entry ? update.path[0] : undefined;
  const sent = changed.filter((row) => row.update !== "tagCalls");
  const named = new Set(
    sent.flatMap(({ name }) => [...(config.fields?.[name]?.sendWith ?? []), ...(table.update?.always ?? [])]),
  );
  const roots = new Set(changed.flatMap((row) => rootOf(row) ?? []));
  return settingsOf(table).filter(
    (row) => !changed.includes(row) && (named.has(row.name) || roots.has(rootOf(row) ?? "")),
  );
}

async function send(aws: ObjectSession, found: Found, context: Update): Promise<void> {
  const call = aws.table.update;
  if (!call) throw new Error(`${aws.table.kind} has no update call`);
  await aws.config.hooks?.beforeUpdate?.(context);
  const standard = async (): Promise<void> => {
    await context.call(call.name, { ...context.request, ...addressOfFound(aws, call, found) });
  };
  await (aws.config.hooks?.update?.(context, standard) ?? standard());
}

async function retag(
  aws: ObjectSession,
  found: Found,
  { add, remove }: { add: Tags; remove: string[] },
): Promise<void> {
  const calls = aws.table.tags;
  if (!calls) throw new Error(`${aws.table.kind} has no tags`);
  const { call } = await contextFor(aws, found);
  const arn = found.have[aws.config.arnField ?? "arn"];
  const sendKeys = async (keys: string[]): Promise<void> => {
    const removed = keys.filter((key) => remove.includes(key));
    if (removed.length > 0) await call(calls.remove.name, { [calls.remove.arn]: arn, [calls.remove.keys]: removed });
    if (removed.length === keys.length) return;
    const request = { [calls.add.arn]: arn };
    put(
      request,
      calls.add.tags,
      pickBy(add, (_value, key) => keys.includes(key)),
    );
    await call(calls.add.name, request);
  };
  await sendEach([...remove, ...Object.keys(add)], sendKeys, (key) => `tag ${key}`);
}

export async function removeToken(aws: ObjectSession, found: Found): Promise<void> {
  const { token } = aws.config;
  if (typeof token !== "object") return retag(aws, found, { add: {}, remove: [TOKEN_TAG] });
  const row = settingsOf(aws.table).find(({ name }) => name === token.field);
  const context = await beginUpdate(aws, found, found.have);
  if (isMember(row?.update)) put(context.request, row.update, found.have[token.field] ?? "");
  return send(aws, found, context);
}
