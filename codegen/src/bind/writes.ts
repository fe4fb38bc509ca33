/** The kind's own update and delete calls. */
import { isMember, type Member, type Row, type Table } from "@hawser/binding";
import type { Attribute } from "../load/attributes.ts";
import { callOf, fixedInput, type OperationShapes } from "./calls.ts";
import type { Scope } from "./rows.ts";

export function updateCallOf(
  { config, binder, read }: Scope,
  operation: OperationShapes,
  rows: Row[],
  attributes: Attribute[],
): Table["update"] {
  const call = { ...callOf(config, operation, "handle"), ...fixedInput(operation, config.updateWith, read.shape) };
  const members = operation.input.members();
  const isSent = ({ path: [root = ""], entry }: Member): boolean =>
    !call.address.some(({ member }) => member === root) &&
    (config.updateReplaces ?? (!entry && members[root]?.required === true));
  const always: string[] = [];
  const carries: Record<string, Member> = {};
  for (const row of rows.filter((each) => each.role === "setting")) {
    if (isMember(row.update) && isSent(row.update)) always.push(row.name);
    // A field that cannot change must still go with a call that requires it, or that would clear it.
    const attribute = row.update === "createOnly" && attributes.find(({ name }) => name === row.name);
    const [created] = Object.values(row.create).filter(isMember);
    if (!attribute || !created || !((created.path[0] ?? "") in members) || !isSent(created)) continue;
    const member = binder.at(attribute, operation.input, created.path.join("."), {
      key: "create",
      operation: operation.name,
    });
    if (!member) continue;
    carries[row.name] = { path: member.path, codec: member.codec };
    always.push(row.name);
  }
  return { ...call, always, ...(Object.keys(carries).length > 0 && { carries }) };
}

export function deleteCallOf(
  { config, binder, read }: Scope,
  operation: OperationShapes,
  attributes: Attribute[],
): Table["delete"] {
  const members: Record<string, Member> = {};
  for (const attribute of attributes) {
    const dotted = config.fields?.[attribute.name]?.delete;
    const member =
      dotted !== undefined &&
      binder.at(attribute, operation.input, dotted, { key: "update", operation: operation.name });
    if (!member) continue;
    binder.used.add(`${attribute.name} delete`);
    members[attribute.name] = { path: member.path, codec: member.codec };
  }
  return {
    ...callOf(config, operation, "handle"),
    ...fixedInput(operation, config.deleteWith, read.shape),
    ...(Object.keys(members).length > 0 && { members }),
  };
}
