/**
 * An external name is `<zone>_<name>_<type>`, and then `_<set identifier>` if it has one. The name in it may be short
 * or full, so the id has the full one: two objects that mean one record must be seen to.
 */
import { type ResourceRecordSet, RRType } from "@aws-sdk/client-route-53";
import { exact, type ResourceContext, type Sides, type Template } from "@hawser/binding";
import type { RecordParameters, RecordTypes } from "../../../generated/record.types.ts";
import { bareId } from "../../ids.ts";
import { fullName, plainName, readableName } from "../../names.ts";
import { recordId } from "../../record-sets.ts";

export type Types = RecordTypes & { resource: { zone: Zone } };
export type FoundRecord = Types["resource"];

export interface Zone {
  id: string;
  name: string;
}

export interface Key {
  zoneId: string;
  name: string;
  type: RRType;
  setIdentifier: string | undefined;
}

/** A name may have underscores, but is in lower case, so the first part that is a type ends it. */
const FORM = new RegExp(`^([^_]+)_(.*?)_(${Object.values(RRType).join("|")})(?:_(.+))?$`, "s");

export function parseKey(text: string | undefined): Key | undefined {
  const [, zoneId, name = "", type, setIdentifier] = FORM.exec(text ?? "") ?? [];
  return zoneId === undefined ? undefined : { zoneId: bareId(zoneId), name, type: type as RRType, setIdentifier };
}

export const spelling: Template = {
  render: ({ id = "" }) => id,
  parse(id) {
    const key = parseKey(id);
    return key && { zoneId: key.zoneId, id };
  },
};

export const keyOf = ({ zoneId, name = "", type, setIdentifier }: RecordParameters): string =>
  recordId(bareId(zoneId), name.toLowerCase(), type, setIdentifier);

export const idOf = ({ zoneId, name, type, setIdentifier }: Key, zone: Zone): string =>
  recordId(zoneId, fullName(name, zone.name), type, setIdentifier);

export const inItsZone = (set: ResourceRecordSet, zone: Zone): FoundRecord => ({
  ...set,
  zone,
  RecordId: recordId(zone.id, plainName(set.Name), set.Type, set.SetIdentifier),
});

/** With the name full or short, with or without its final dot and its escapes. The first is how people write it. */
export function spellingsOf({ Name, Type, SetIdentifier, zone }: FoundRecord): string[] {
  const names = [readableName(Name), plainName(Name)].flatMap((full) => [full, full.slice(0, -zone.name.length - 1)]);
  const dotted = names.flatMap((name) => [name, `${name}.`]);
  return [...new Set(dotted)].map((name) => recordId(zone.id, name, Type, SetIdentifier));
}

/** The spelling that the object already has, or else that of its spec, as upstream writes it. */
export function externalNameOf({ externalName, spec, resource }: ResourceContext<Types>): string | undefined {
  const own = [externalName, keyOf(spec)].find((text) => {
    const key = parseKey(text);
    return key && idOf(key, resource.zone) === resource.RecordId;
  });
  return own ?? spellingsOf(resource)[0];
}

const isNameOf = (name: unknown, { Name, zone }: FoundRecord): boolean => fullName(name, zone.name) === plainName(Name);

export const sameFullName = exact((want: unknown, _have: unknown, { resource }: Sides<Types>) =>
  isNameOf(want, resource),
);

/** Short if the spec has it so, as in upstream's status. */
export const nameInSpec = ({ spec: { name }, resource }: ResourceContext<Types>): string =>
  readableName(name !== undefined && isNameOf(name, resource) ? name : resource.Name);
