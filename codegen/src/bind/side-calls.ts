/** Binds the cells that name other calls than the kind's own, and holds them to the same checks. */
import type {
  KindConfig,
  Member,
  PerItem,
  SideCall,
  SideRead,
  SideUpdate,
  SideWrite,
  Toggle,
  Via,
} from "@hawser/binding";
import { stableJson } from "@hawser/binding";
import { isRead } from "@hawser/aws";
import type { SdkFacts } from "../facts.ts";
import type { Attribute } from "../load/attributes.ts";
import { fixedInput, type OperationShapes, operationOf, ownAddressIn, parentsIn } from "./calls.ts";
import type { MemberBinder } from "./members.ts";
import { resolve, type Struct, type Type } from "./shapes.ts";

interface Known {
  call: SideCall;
  operation: OperationShapes;
  /** The members that fields fill. */
  filled: Set<string>;
}

export class SideCallBinder {
  readonly reads: SideRead[] = [];
  readonly #config: KindConfig;
  readonly #sdk: SdkFacts;
  readonly #binder: MemberBinder;
  readonly #resource: Struct;
  /** By operation and fixed input. */
  readonly #known = new Map<string, Known>();

  constructor(config: KindConfig, sdk: SdkFacts, binder: MemberBinder, resource: Struct) {
    this.#config = config;
    this.#sdk = sdk;
    this.#binder = binder;
    this.#resource = resource;
  }

  /** A call that carries no value of a field. */
  write(cell: Via): SideCall {
    return this.#write(cell).call;
  }

  read(attribute: Attribute, cell: Via): Member | undefined {
    const { call, operation } = this.#call(cell);
    if (!isRead(call.name)) this.#binder.problems.add(`${attribute.path} is read with ${call.name}, which is no read`);
    const read = this.reads.find(({ key }) => key === call.key) ?? { ...call, fields: [] };
    if (read.fields.push(attribute.name) === 1) this.reads.push(read);
    const output = cell.each ? this.#listedResponses(read, operation, cell.member ?? "", cell.each) : operation.output;
    const member = this.#binder.at(attribute, output, cell.member, {
      key: "read",
      operation: cell.each?.operation ?? call.name,
    });
    return member && { path: [call.key, ...member.path], codec: member.codec };
  }

  update(attribute: Attribute, cell: Via | Toggle | PerItem): { update: SideUpdate; type?: Type } | undefined {
    if (cell.is === "toggle") {
      if (attribute.type !== "boolean")
        this.#binder.problems.add(`${attribute.path} is no flag, so it cannot be toggled`);
      const { on, off, enclosing } = cell;
      return { update: { is: "toggle", on: this.write(on), off: this.write(off), ...(enclosing && { enclosing }) } };
    }
    if (cell.is === "via") {
      const bound = this.#carrying(attribute, cell);
      return (
        bound && { update: { is: "via", ...bound.write, ...(bound.required && { always: true }) }, type: bound.type }
      );
    }
    const { key, removesFirst } = cell;
    const { many, ...item } = attribute;
    const name = item.type === "block" ? item.fields?.find((field) => field.name === key) : item;
    if (!name)
      this.#binder.problems.add(`${attribute.path} is removed item by item; name one of its fields as the key`);
    const [add, remove] = [this.#carrying(item, cell.add, true), name && this.#carrying(name, cell.remove, true)];
    if (!add || !remove) return undefined;
    return {
      update: {
        is: "perItem",
        add: add.write,
        remove: remove.write,
        ...(key && { key }),
        ...(removesFirst && { removesFirst }),
      },
    };
  }

  /** For after every field is bound. */
  *check(): Generator<string> {
    for (const { call, operation, filled } of this.#known.values()) {
      const sent = [...filled, ...call.address.map(({ member }) => member), ...Object.keys(call.input ?? {})];
      for (const [member, { required }] of Object.entries(operation.input.members())) {
        if (required && !sent.includes(member))
          yield `${call.name} requires ${member}; bind a field to it, or add it to with or sentAs`;
      }
      const { id, within = [] } = this.#config.externalName;
      if (call.address.length === 0 && !call.copies && (id !== "" || within.length > 0)) {
        yield `${call.name} is not told which resource it is about; add its member to sentAs`;
      }
    }
  }

  #call(cell: Omit<Via, "is">): Known {
    const identity = stableJson([cell.operation, cell.with ?? {}, cell.alone && cell.member]);
    const known = this.#known.get(identity);
    if (known) return known;
    const operation = operationOf(this.#sdk, cell.operation);
    const namesakes = [...this.#known.values()].filter(({ call }) => call.name === cell.operation).length;
    const address = [
      ...parentsIn(this.#config, operation.input),
      ...ownAddressIn(this.#config, operation.input, "handle"),
    ];
    const call: SideCall = {
      key: namesakes === 0 ? cell.operation : `${cell.operation}#${namesakes + 1}`,
      name: cell.operation,
      address: address.filter(({ member }) => !(member in (cell.with ?? {}))),
      ...fixedInput(operation, cell.with, this.#resource),
      ...(cell.absent && { absent: cell.absent }),
    };
    const added = { call, operation, filled: new Set<string>() };
    this.#known.set(identity, added);
    return added;
  }

  #write(cell: Via): Known {
    if (isRead(cell.operation)) this.#binder.problems.add(`${cell.operation} is a read, and cannot change anything`);
    if (cell.each) this.#binder.problems.add(`each has no effect on ${cell.operation}, which is a write`);
    return this.#call(cell);
  }

  #carrying(
    attribute: Attribute,
    cell: Via,
    isItem = false,
  ): { write: SideWrite; type: Type; required: boolean } | undefined {
    const { call, operation, filled } = this.#write(cell);
    const found = this.#binder.at(attribute, operation.input, cell.member, {
      key: "update",
      operation: call.name,
      converts: isItem || cell.asText === true,
    });
    if (!found) return undefined;
    const { type, ...member } = found;
    const inner = member.codec.is === "struct" ? Object.values(member.codec.members) : [];
    for (const { path } of member.path.length > 0 ? [member] : inner) filled.add(path[0] ?? "");
    const required =
      !member.entry && member.path.length === 1 && operation.input.members()[member.path[0] ?? ""]?.required === true;
    return { write: { call, member }, type, required };
  }

  /** The shape of a listing once each of its names has been replaced by the response to another call. */
  #listedResponses(read: SideRead, listing: OperationShapes, list: string, each: NonNullable<Via["each"]>): Struct {
    const { call, operation, filled } = this.#call({ operation: each.operation });
    if (resolve(listing.output, `${list}.0`)?.type.is !== "string")
      this.#binder.problems.add(`${listing.name} returns no list of names at ${list}`);
    if (!(each.as in operation.input.members())) this.#binder.problems.add(`${call.name} does not take ${each.as}`);
    filled.add(each.as);
    read.each = { name: call.name, address: call.address, list, member: each.as };
    const responses = {
      type: { is: "list", of: operation.output },
      required: false,
      source: `${listing.output.name}.${list}`,
    } as const;
    return { ...listing.output, members: () => ({ [list]: responses }) };
  }
}
