import {
  createPathsOf,
  type FamilyConfig,
  isMember,
  type KindConfig,
  type Member,
  type Row,
  type Table,
} from "@hawser/binding";
import { mapValues } from "@hawser/runtime";
import { checkKind } from "../check.ts";
import { checkBulk } from "../check-bulk.ts";
import { GenerationError } from "../errors.ts";
import { type Attribute, attributesOf, flatten } from "../load/attributes.ts";
import type { Facts } from "../load/families.ts";
import { callOf, listOf, type OperationShapes, operationOf, readResourceOf, resourceIn, tagCallsOf } from "./calls.ts";
import { referencesOf, secretsOf } from "./links.ts";
import { MemberBinder } from "./members.ts";
import { bindRow, type Scope } from "./rows.ts";

/** All that the emitters need of a kind. */
export interface KindModel {
  config: KindConfig;
  table: Table;
  attributes: Attribute[];
  /** Cluster-scoped versions, oldest first. */
  versions: string[];
  /** The SDK's name for the shape of the resource. */
  resourceShape: string;
  /** Every operation that the kind may call. */
  operations: string[];
  /** For each field's path, the SDK member that describes it. */
  sources: ReadonlyMap<string, string>;
}

function pluralOf(kind: string): string {
  const name = kind.toLowerCase();
  if (/(ss|x|ch|sh)$/.test(name)) return `${name}es`;
  if (name.endsWith("s")) return name;
  return /[^aeiou]y$/.test(name) ? `${name.slice(0, -1)}ies` : `${name}s`;
}

export interface Attempt {
  /** There whenever the operations were found, even if some fields lack an answer. */
  model?: KindModel;
  problems: string[];
}

export function tryBinding(family: FamilyConfig, config: KindConfig, facts: Facts): Attempt {
  const titled = (problems: string[]): string[] => problems.map((line) => `${family.name}/${config.kind}: ${line}`);
  try {
    const { model, problems } = bind(family, config, facts);
    return { model, problems: titled(problems) };
  } catch (error) {
    if (!(error instanceof GenerationError)) throw error;
    return { problems: titled(error.message.split("\n")) };
  }
}

/** Binds and checks a kind. Throws one error that lists everything wrong with it. */
export function bindKind(family: FamilyConfig, config: KindConfig, facts: Facts): KindModel {
  const { model, problems } = tryBinding(family, config, facts);
  if (!model || problems.length > 0) throw new GenerationError(problems);
  return model;
}

function bind(family: FamilyConfig, config: KindConfig, { terraform, sdk }: Facts): Required<Attempt> {
  const resource = config.terraform === undefined ? {} : terraform.resources[config.terraform];
  if (!resource) {
    const missing = `schemas/ has no ${config.terraform ?? ""}; run \`npm run schemas\``;
    throw new GenerationError([
      `${missing}, and if it is still missing, Terraform's provider ${terraform.version} lacks it`,
    ]);
  }
  const attributes = attributesOf(config, resource);
  const read = operationOf(sdk, config.read);
  const { item, shape, withoutId } = readResourceOf(config, read);
  const scope: Scope = {
    config,
    binder: new MemberBinder(config),
    create: mapValues(createPathsOf(config), ({ operation }) => operationOf(sdk, operation)),
    read: { name: read.name, shape },
    update:
      config.update === undefined || config.update === "newRevision" ? undefined : operationOf(sdk, config.update),
  };
  const rows = attributes.map((attribute) => bindRow(scope, attribute));
  const { strategy } = config.externalName;
  const versions = config.versions ?? ["v1beta1"];

  const table: Table = {
    family: family.name,
    kind: config.kind,
    plural: pluralOf(config.kind),
    versions: { cluster: versions.at(-1) ?? "", namespaced: config.namespacedVersion ?? "v1beta1" },
    recovery: strategy === "name" || strategy === "setting" ? strategy : config.token ? "token" : "key",
    ...(family.namesIgnoreCase && { namesIgnoreCase: true }),
    create: mapValues(scope.create, (call) => ({
      ...callOf(config, call, strategy === "name" ? "id" : "parents"),
      item: resourceIn(config, call)?.item,
    })),
    read: { ...callOf(config, read, "id"), item, ...(withoutId && { withoutId }) },
    ...(config.list && { list: listOf(config, operationOf(sdk, config.list), shape) }),
    ...(scope.update && {
      update: { ...callOf(config, scope.update, "handle"), always: requiredBy(scope.update, rows) },
    }),
    ...(config.delete && { delete: callOf(config, operationOf(sdk, config.delete), "handle") }),
    ...(rows.some(({ name }) => name === "tags") && { tags: tagCallsOf(family, sdk, shape) }),
    rows,
    references: referencesOf(family.name, config, flatten(attributes)),
    secrets: secretsOf(config, flatten(attributes)),
  };
  const problems = [
    ...scope.binder.problems,
    ...checkKind(scope, table, attributes, resource),
    ...checkBulk(config, table, sdk),
    ...(config.sharesWith ?? [])
      .filter(
        (name) => !family.kinds.some(({ kind, sharesWith }) => kind === name && sharesWith?.includes(config.kind)),
      )
      .map((name) => `sharesWith names ${name}, which is no kind of this family that names it back`),
  ];

  const { tags } = table;
  const calls = [...Object.values(table.create), table.read, table.list, table.update, table.delete];
  const names = [...calls, tags?.add, tags?.remove, tags?.list].flatMap((call) => call?.name ?? []);
  const used = (config.uses ?? []).map((name) => operationOf(sdk, name).name);
  const operations = [...new Set([...names, ...used])].sort();
  const { sources } = scope.binder;
  return { model: { config, table, attributes, versions, resourceShape: shape.name, operations, sources }, problems };
}

function requiredBy({ input }: OperationShapes, rows: Row[]): string[] {
  const members = input.members();
  const isRequired = ({ path, entry }: Member): boolean => !entry && members[path[0] ?? ""]?.required === true;
  return rows
    .filter((row) => row.role === "setting" && isMember(row.update) && isRequired(row.update))
    .map(({ name }) => name);
}
