/** A replica has its primary's id, and is made by a call in the primary's region. */
import { createOnly, type FieldDefinition, type Hooks, identifierFromProvider, nameOf } from "@hawser/binding";
import { Refusal } from "@hawser/runtime";
import type { AnyKey } from "./key-types.ts";
import { lockoutCheckOf } from "./keys.ts";

export const KEY_ARN = /^arn:[\w-]+:kms:(?<region>[a-z\d-]+):\d{12}:key\/mrk-[\da-f-]+$/;

export const replicaName = identifierFromProvider("KeyId", { uniqueBy: "primaryKeyArn" });

export const primaryKeyArn: FieldDefinition<AnyKey> = {
  create: "KeyId",
  read: "MultiRegionConfiguration.PrimaryKey.Arn",
  update: createOnly,
};

function regionOf(arn = ""): string {
  const region = KEY_ARN.exec(arn)?.groups?.region;
  if (region === undefined)
    throw new Refusal("primaryKeyArn must be the ARN of a key that was made with multiRegion: true");
  return region;
}

export const replicaHooks: Hooks<AnyKey> = {
  candidates: (_context, arn) => Promise.resolve(KEY_ARN.test(arn) ? [nameOf(arn)] : []),
  create: ({ call, request, spec, place }) =>
    call(
      "ReplicateKey",
      { ...request, ...lockoutCheckOf(spec), KeyId: nameOf(spec.primaryKeyArn ?? ""), ReplicaRegion: place.region },
      { region: regionOf(spec.primaryKeyArn) },
    ),
};
