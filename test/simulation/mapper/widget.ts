/** A service of one small resource, for tests of the mapper. */
import { type BoundKind, type KindConfig, nameAsIdentifier } from "@hawser/binding";
import type { Fields } from "@hawser/runtime";
import type { ManifestParts } from "../world/world.ts";
import { refusal, Scripted } from "./scripted.ts";

export { MINUTE, PAST_A_POLL, READY, refusal } from "./scripted.ts";

const member = (name: string) => ({ path: [name], codec: { is: "same" } });
const setting = (name: string, more = {}) => ({
  ...{ name, type: "string", role: "setting", remove: "keep" },
  ...{ create: { create: member(name) }, read: member(name), update: member(name), ...more },
});
const address = [{ member: "id", from: "id" }];

const TABLE = {
  ...{ family: "sim", kind: "Api", plural: "apis", versions: { cluster: "v1beta1", namespaced: "v1beta1" } },
  recovery: "name",
  create: { create: { name: "CreateWidget", address } },
  read: { name: "GetWidget", address, item: ["widget"] },
  update: { name: "UpdateWidget", address, always: [] },
  tags: {
    add: { name: "Tag", arn: "id", tags: member("tags") },
    remove: { name: "Untag", arn: "id", keys: "keys" },
    read: member("tags"),
  },
  references: [],
  secrets: [{ path: ["password"], publishAs: ["password"] }],
  rows: [
    { name: "region", type: "string", role: "place", read: "place" },
    { name: "arn", type: "string", role: "status", read: member("id") },
    setting("size", { pending: member("pendingSize") }),
    ...["colour", "version", "retention", "protection"].map((name) => setting(name)),
    setting("label", { remove: { clearTo: "none" } }),
    setting("zone", { update: "createOnly" }),
    setting("shape", { update: "revision" }),
    setting("port", { zero: "unset" }),
    setting("ceiling", { zero: "notOnCreate" }),
    setting("password", { sensitive: true, read: "writeOnly" }),
    setting("tags", { type: "map", read: "tags", update: "tagCalls" }),
  ],
};

export class Widgets extends Scripted {
  /** As the service has it. */
  widget: any;
  /** What the service gives a new one. */
  defaults: Fields = {};
  /** Every write that was sent, and those that were accepted, without their address or tags of Crossplane's. */
  sent: Fields[] = [];
  accepted: Fields[] = [];
  /** May throw, or give other values for the service to store. */
  before: (operation: string, input: any) => unknown = () => undefined;

  constructor(config: Partial<KindConfig> = {}) {
    const base = { kind: "Api", externalName: nameAsIdentifier("id"), create: "CreateWidget", read: "GetWidget" };
    super({ config: { ...base, ...config }, table: TABLE } as BoundKind);
  }

  protected override answer(operation: string, { id, ...input }: any) {
    if (operation === "GetWidget") return { widget: structuredClone(this.widget) };
    const { tags, ...untagged } = input;
    const write = { [operation]: operation === "CreateWidget" ? untagged : input };
    this.sent.push(write);
    const values: any = this.before(operation, input) ?? input;
    this.accepted.push(write);
    if (operation === "CreateWidget") this.widget = { id, ...this.defaults, ...values };
    else if (operation === "Tag") Object.assign(this.widget.tags, tags);
    else if (operation === "Untag") for (const key of input.keys) Reflect.deleteProperty(this.widget.tags, key);
    else Object.assign(this.widget, values);
    return {};
  }

  /** Has the service refuse every update that carries one of these members. */
  refuse(members: string[], code?: string) {
    this.before = (operation, input) => {
      if (operation !== "CreateWidget" && members.some((name) => name in input)) throw refusal(code);
    };
  }

  override async given(forProvider?: Fields, parts?: ManifestParts) {
    await super.given(forProvider, parts);
    [this.sent, this.accepted] = [[], []];
  }
}

export const updates = (...inputs: Fields[]) => inputs.map((input) => ({ UpdateWidget: input }));
export const holdingBack = (holdsBack) => ({ create: { create: { operation: "CreateWidget", holdsBack } } });
