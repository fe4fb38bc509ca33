/** Works out how each operation names its resource, and where the response holds it. */
import type { Address, Call, FamilyConfig, KindConfig, Member, Table, TagCalls } from "@hawser/binding";
import { parentsOf } from "@hawser/binding";
import { GenerationError } from "../errors.ts";
import type { SdkFacts } from "../facts.ts";
import { mapCodec } from "./members.ts";
import { matchName, resolve, type Struct, structOf, type Target } from "./shapes.ts";

export interface OperationShapes {
  name: string;
  input: Struct;
  output: Struct;
}

export function operationOf(sdk: SdkFacts, name: string): OperationShapes {
  const operation = sdk.operations[name];
  if (!operation) throw new GenerationError([`the SDK has no operation ${name}`]);
  return { name, input: structOf(sdk, operation.input), output: structOf(sdk, operation.output) };
}

/** The members that name the parents, where the operation has them, and the one that names the resource. */
export function callOf(config: KindConfig, { name, input }: OperationShapes, by: "parents" | "id" | "handle"): Call {
  const { id, handle, sentAs = [], template } = config.externalName;
  const addressTo = (target: Target | undefined, from: Address["from"]): Address[] =>
    target?.path[0] ? [{ member: target.path[0], from, ...(target.type.is === "list" && { asList: true }) }] : [];
  const parents = parentsOf(config).flatMap((place) => {
    const member = config.fields?.[place]?.sdk;
    return addressTo((member ? resolve(input, member) : undefined) ?? matchName(input, place), { place });
  });
  if (by === "parents" || template) return { name, address: parents };

  const names = [...(by === "id" ? [id] : []), handle ?? id, ...sentAs];
  const own = addressTo(names.map((member) => resolve(input, member)).find(Boolean), "id");
  if (own.length === 0) throw new GenerationError([`${name} takes no ${handle ?? id}; add its member to sentAs`]);
  return { name, address: [...parents, ...own] };
}

interface Located {
  item: string[];
  shape: Struct;
  withoutId?: true;
}

export function readResourceOf(config: KindConfig, operation: OperationShapes): Located {
  if (config.item === undefined) return resourceIn(config, operation) ?? noResource(config, operation);
  const target = resolve(operation.output, config.item);
  if (target?.type.is !== "struct")
    throw new GenerationError([`${operation.name} returns no struct at ${config.item}`]);
  const { path: item, type: shape } = target;
  const { id } = config.externalName;
  if (id === "" || id in shape.members()) return { item, shape };
  // The mapper adds the id that it asked with, so that fields can be bound to it like any member.
  const added = { type: { is: "string" }, required: false, source: `${shape.name}.${id}` } as const;
  return { item, shape: { ...shape, members: () => ({ ...shape.members(), [id]: added }) }, withoutId: true };
}

function noResource({ externalName: { id } }: KindConfig, { name }: OperationShapes): never {
  throw new GenerationError([
    `the response of ${name} has no ${id || "id"}; say where the resource is with item, which may be "."`,
  ]);
}

/** The resource is the struct that has the id member: the response itself, a member, or the items of a list. */
export function resourceIn({ externalName: { id } }: KindConfig, { output }: OperationShapes): Located | undefined {
  if (id in output.members()) return { item: [], shape: output };
  for (const [member, { type }] of Object.entries(output.members())) {
    if (type.is === "list" && type.of.is === "struct" && id in type.of.members())
      return { item: [member, "0"], shape: type.of };
    if (type.is === "struct" && id in type.members()) {
      const { [member]: _resource, ...beside } = output.members();
      return { item: [member], shape: { ...type, members: () => ({ ...beside, ...type.members() }) } };
    }
  }
  return undefined;
}

export function listOf(config: KindConfig, operation: OperationShapes, read: Struct): Table["list"] {
  const located = resourceIn(config, operation);
  if (!located) {
    const instead = "leave out list, and find the resource with a candidates hook";
    throw new GenerationError([`${operation.name} lists nothing that has a ${config.externalName.id}; ${instead}`]);
  }
  const { item, shape } = located;
  const page = ["NextToken", "Marker"].map((name) => matchName(operation.output, name)?.path[0]).find(Boolean);
  if (!item[0] || !page) throw new GenerationError([`${operation.name} returns no paged list`]);
  const whole = Object.keys(read.members()).every((member) => member in shape.members());
  return { ...callOf(config, operation, "parents"), items: item[0], page, whole };
}

function tagsIn(struct: Struct): Member | undefined {
  const target = matchName(struct, "Tags") ?? matchName(struct, "TagList");
  const codec = target && mapCodec(target.type);
  return codec && { path: target.path, codec };
}

export function tagCallsOf(family: FamilyConfig, sdk: SdkFacts, read: Struct): TagCalls {
  const need = <T>(value: T | undefined, operation: string, what: string): T => {
    if (value === undefined) throw new GenerationError([`${operation} has no member for ${what}`]);
    return value;
  };
  const tagOperation = (name: string): OperationShapes & { arn: string } => {
    const operation = operationOf(sdk, name);
    const members = Object.entries(operation.input.members());
    const [only, another] = members.filter(([, { type, required }]) => required && type.is === "string");
    const arn = members.find(([member]) => /^Resource(Arn|Name)$/i.test(member)) ?? (another ? undefined : only);
    return { ...operation, arn: need(arn?.[0], name, "the resource") };
  };
  if (!family.tags) throw new GenerationError(["has tags, but family.ts names no tag calls"]);
  const [add, remove] = [tagOperation(family.tags.add), tagOperation(family.tags.remove)];
  const calls: TagCalls = {
    add: { name: add.name, arn: add.arn, tags: need(tagsIn(add.input), add.name, "tags") },
    remove: {
      name: remove.name,
      arn: remove.arn,
      keys: need(matchName(remove.input, "TagKeys")?.path[0], remove.name, "keys"),
    },
  };
  const included = tagsIn(read);
  if (included) return { ...calls, read: included };
  const list = tagOperation(need(family.tags.list, read.name, "tags, and the family has no call to list them"));
  return { ...calls, list: { name: list.name, arn: list.arn, tags: need(tagsIn(list.output), list.name, "tags") } };
}
