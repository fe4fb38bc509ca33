/** Answers every column for one top-level field, or says which answer is missing. */
import type {
  CreateAnswer,
  Field,
  KindConfig,
  Member,
  Readable,
  RemoveAnswer,
  Row,
  UpdateAnswer,
} from "@hawser/binding";
import { createPathsOf, isFromCreate, isMember, isVia, parentsOf } from "@hawser/binding";
import { mapValues } from "@hawser/runtime";
import type { Attribute } from "../load/attributes.ts";
import type { OperationShapes } from "./calls.ts";
import type { MemberBinder } from "./members.ts";
import type { SideCallBinder } from "./side-calls.ts";
import type { Struct, Type } from "./shapes.ts";

export interface Scope {
  config: KindConfig;
  binder: MemberBinder;
  sides: SideCallBinder;
  create: Record<string, OperationShapes>;
  read: { name: string; shape: Struct };
  update: OperationShapes | undefined;
}

const ZERO = { string: "", number: 0, boolean: false, map: {}, block: {} };

const plain = ({ path, codec, entry }: Member): Member => ({ path, codec, ...(entry && { entry }) });

function fieldOf(config: KindConfig, attribute: Attribute): Field {
  const { name, path, type, many, sensitive, specOnly, fields } = attribute;
  const neverRead =
    (config.ignored?.[path] ?? config.fields?.[path]?.mergeKey) !== undefined || config.writeOnly?.includes(path);
  const zero = config.fields?.[path]?.zero;
  const reported = (inner: Attribute): Partial<Field> =>
    attribute.settable && !inner.settable ? { statusOnly: true } : {};
  return {
    name,
    type,
    ...(many && { many }),
    ...(sensitive && { sensitive }),
    ...(path === name && attribute.required && { required: true }),
    ...(specOnly && { specOnly }),
    ...(zero && { zero }),
    ...(path !== name && neverRead && { writeOnly: true }),
    ...(fields && { fields: fields.map((inner) => ({ ...fieldOf(config, inner), ...reported(inner) })) }),
  };
}

export function bindRow(scope: Scope, attribute: Attribute): Row {
  const { config } = scope;
  const { name } = attribute;
  const field = fieldOf(config, attribute);
  if (config.steering?.[name] !== undefined) return { ...field, role: "steering" };
  for (const role of ["unsupported", "ignored"] as const) {
    const reason = config[role]?.[name];
    if (reason !== undefined) return { ...field, role, reason };
  }
  if (name === "region" || parentsOf(config).includes(name)) {
    scope.binder.used.add(`${name} sdk`);
    if (config.pickFrom !== undefined) scope.binder.used.add(`${name} read`);
    return { ...field, role: "place", read: "place" };
  }
  if (!attribute.settable) return { ...field, role: "status", ...bindRead(scope, attribute) };

  const { update, type } = bindUpdate(scope, attribute, createMembers(scope, attribute));
  return {
    ...field,
    role: "setting",
    create: mapValues(scope.create, (operation, path) => bindCreate(scope, attribute, path, operation, update)),
    ...bindRead(scope, attribute),
    update,
    remove: bindRemove(scope, attribute, update, type),
  };
}

/** Binding the create calls first makes theirs the field's description, which is the fullest. */
function createMembers(scope: Scope, attribute: Attribute): Type | undefined {
  const [path, operation] = Object.entries(scope.create)[0] ?? [];
  const elsewhere = [scope.config.createdByHook, scope.config.afterCreate].some((list) =>
    list?.includes(attribute.name),
  );
  if (path === undefined || !operation || elsewhere || isSelector(scope.config, attribute)) return undefined;
  return scope.binder.find(attribute, operation.input, { key: "create", path, operation: operation.name })?.type;
}

const isSelector = (config: KindConfig, { name }: Attribute): boolean =>
  Object.values(createPathsOf(config)).some(({ when, equals }) => when === name && equals === undefined);

function bindCreate(
  { config, binder }: Scope,
  attribute: Attribute,
  path: string,
  operation: OperationShapes,
  update: UpdateAnswer,
): CreateAnswer {
  const { name } = attribute;
  const rules = createPathsOf(config)[path];
  if (isSelector(config, attribute) && rules?.when !== name) return { rejected: "it chooses another way to create" };
  const rejected = rules?.rejects?.[name];
  if (rejected !== undefined) return { rejected };
  if (rules?.inherits?.includes(name)) return "inherited";
  if (update === "resend" || config.createdByHook?.includes(name)) return "hook";

  const updatable = update !== "createOnly" && update !== "revision";
  if (updatable && config.afterCreate?.includes(name)) return "afterCreate";
  const member = binder.find(attribute, operation.input, { key: "create", path, operation: operation.name });
  if (member) return plain(member);
  if (updatable && rules?.restAfterCreate) return "afterCreate";
  const others = updatable ? "list it in afterCreate" : "list it in the path's inherits or rejects";
  binder.problems.add(`${name} has no member in ${operation.name}; bind it or ${others}`);
  return "hook";
}

function bindRead({ config, binder, sides, read }: Scope, attribute: Attribute): Pick<Readable, "read" | "pending"> {
  const { name } = attribute;
  const rule = config.fields?.[name];
  if (isFromCreate(rule?.read)) {
    binder.used.add(`${name} read`);
    if (attribute.settable) binder.problems.add(`${name} can be set, so it cannot come from the create's response`);
    return { read: "fromCreate" };
  }
  if (attribute.sensitive ?? [config.writeOnly, config.triggers].some((list) => list?.includes(name))) {
    return { read: "writeOnly" };
  }
  if (name === "tags" || name === "tagsAll") return { read: "tags" };
  if (name === "id" && rule?.read === undefined) return { read: "externalName" };
  if (typeof rule?.read === "function") {
    binder.used.add(`${name} read`);
    return { read: "hook" };
  }
  if (isVia(rule?.read)) {
    binder.used.add(`${name} read`);
    return { read: sides.read(attribute, rule.read) ?? "writeOnly" };
  }
  const member = binder.find(attribute, read.shape, { key: "read", operation: read.name });
  if (!member) {
    binder.problems.add(`${name} has no read source in ${read.name}; bind it or mark it writeOnly`);
    return { read: "writeOnly" };
  }
  const pending = rule?.pending && binder.find(attribute, read.shape, { key: "pending", operation: read.name });
  return { read: plain(member), ...(pending && { pending: plain(pending) }) };
}

/** A missing member is never taken to mean create-only: it may be a rename. */
function bindUpdate(
  { config, binder, sides, update }: Scope,
  attribute: Attribute,
  type: Type | undefined,
): { update: UpdateAnswer; type: Type | undefined } {
  const { name } = attribute;
  if (config.createOnly?.includes(name)) return { update: "createOnly", type };
  if (name === "tags") return { update: "tagCalls", type };
  const cell = config.fields?.[name]?.update;
  if (typeof cell === "object") {
    binder.used.add(`${name} update`);
    const side = sides.update(attribute, cell);
    return { update: side?.update ?? "hook", type: side?.type ?? type };
  }
  if (config.update === "newRevision" && cell === undefined) return { update: "revision", type };
  if (config.revising?.includes(name)) return { update: "revision", type };
  if (config.triggers?.includes(name)) return { update: "resend", type };
  if (typeof cell === "function") {
    binder.used.add(`${name} update`);
    return { update: "hook", type };
  }
  const member = update && binder.find(attribute, update.input, { key: "update", operation: update.name });
  if (member) return { update: plain(member), type: member.type };
  binder.problems.add(
    `${name} has no update target${update ? ` in ${update.name}` : ""}; bind it or mark it createOnly`,
  );
  return { update: "hook", type };
}

function bindRemove(
  { config, binder, sides }: Scope,
  attribute: Attribute,
  update: UpdateAnswer,
  type: Type | undefined,
): RemoveAnswer {
  const { name } = attribute;
  const rule = config.fields?.[name];
  if (isVia(rule?.remove))
    return { clearTo: attribute.many ? [] : ZERO[attribute.type], call: sides.write(rule.remove) };
  if (rule?.remove) return typeof rule.remove === "function" ? "hook" : rule.remove;
  const lasting = attribute.required || attribute.computed || attribute.sensitive;
  if (lasting || update === "createOnly" || update === "resend") return "keep";
  if (rule?.default !== undefined) return { clearTo: rule.default };
  const sentAsScalar = attribute.type !== "block" && isMember(update) && update.codec.is === "unwrapped";
  if (attribute.many && !sentAsScalar) return { clearTo: [] };
  const isLeftOut = update === "revision" || (config.updateReplaces === true && isMember(update));
  if (!isLeftOut && (attribute.type === "block" || type?.is === "enum" || sentAsScalar)) {
    binder.problems.add(`${name} has no zero value to be cleared with; give it a default or a remove rule`);
  }
  return { clearTo: ZERO[attribute.type] };
}
