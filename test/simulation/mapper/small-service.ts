/** Binds a kind against a made-up service, so that a test goes through the generator as a real kind does. */
import { defineFamily, defineKind, type FamilySettings, type KindDefinition } from "@hawser/binding";
import { mapValues } from "@hawser/runtime";
import { bindKind } from "../../../codegen/src/bind/kind.ts";

type Shape = Record<string, string>;

export interface Service {
  /** Terraform's attributes. A text is the type of an optional one. */
  fields: Record<string, any>;
  /** The members of each operation's input and output, as schemas/ spells them. */
  operations: Record<string, [input: Shape, output?: Shape]>;
  shapes?: Record<string, Shape>;
  profile?: Partial<FamilySettings>;
}

export function bindSmall({ fields, operations, shapes, profile }: Service, definition: KindDefinition<any>) {
  const family = defineFamily({ name: "small", sdk: { package: "none", client: "None" }, ...profile });
  const config = defineKind(family, "Thing", { terraform: "thing", ...definition });
  const sides = Object.entries(operations).flatMap(([name, [input, output = {}]]) => [
    [`${name}In`, input],
    [`${name}Out`, output],
  ]);
  const thing = mapValues(fields, (field) => (typeof field === "string" ? { type: field, optional: true } : field));
  const sdk = {
    version: "1",
    operations: mapValues(operations, (_sides, name) => ({ input: `${name}In`, output: `${name}Out` })),
    shapes: { ...shapes, ...Object.fromEntries(sides) },
  };
  return bindKind({ ...family, kinds: [config] }, config, {
    terraform: { version: "1", resources: { thing } },
    sdk,
  });
}
