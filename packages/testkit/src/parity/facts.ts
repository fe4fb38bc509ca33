/** What a family tells the parity suites, in `test/parity/terraform.ts` and `test/parity/read-back.ts`. */
import type { AwsStandIn } from "@hawser/sandbox";
import type { Spec } from "../driver/scene.ts";
import { testModuleOf } from "../support/families.ts";

/** An engine, a create path or anything else on which what Terraform sends depends. */
export interface Variant {
  name: string;
  /** The title of the example to start from. */
  example: string;
  /** Merged into the subject's forProvider; null removes a field. */
  with?: Spec;
  /** Merged into each object that it needs, by kind. */
  needsWith?: Record<string, Spec>;
  /** Asks for one create with every top-level field set, and one with each at zero, but for these. */
  allBut?: string[];
  /** Merged into the create that has every field set, where made-up values do not go together. */
  allWith?: Spec;
  /** Leaves that go through their whole life here too. */
  leaves?: string[];
  /** Merged in one after another, each as a step. */
  edits?: Spec[];
}

export interface TerraformFacts {
  variants?: Variant[];
  /** Where Terraform refuses the made-up values: by the field's name, in any kind, its first value and its second. */
  accepted?: Record<string, unknown[]>;
  /** Matches the fields that a variant's create with every field at zero must leave out. */
  neverZero?: RegExp;
  /** Lives that Terraform would not finish, as `Kind life`. */
  endless?: string[];
  /** By kind: the argument that takes a name that the user chooses, where the omitted fields do not tell. */
  nameArguments?: Record<string, string>;
  /** By kind: what upstream puts before the external name to make that argument. */
  namePrefixes?: Record<string, string>;
  /** By kind: the attribute that holds the external name, where that is neither `id` nor that argument. */
  externalNames?: Record<string, string>;
  /** By kind: the fields that upstream never late-initialises. */
  neverLateInitialised?: Record<string, string[]>;
  /** Matches the members in which AWS gives something an id of its own choosing. */
  generatedIds?: RegExp;
  /** Finds such ids inside other text. It needs the `g` flag. */
  idsInText?: RegExp;
  /** Matches the members that are sets, which Terraform sends in the order of a hash of its own. */
  unordered?: RegExp;
}

export interface Reading {
  /** For the SDK's client. */
  config: { region: string; endpoint: string; credentials: { accessKeyId: string; secretAccessKey: string } };
  aws: AwsStandIn;
  where: { account: string; region: string };
  /** Notes one resource, under a type such as `DBInstance`. */
  add: (type: string, value: object) => void;
}

/** Reads all that a region holds, with the SDK alone: nothing may come from the kinds' configs or binding tables. */
export type ReadBack = (reading: Reading) => Promise<void>;

const loaded = new Map<string, TerraformFacts>();

export async function loadTerraformFacts(family: string): Promise<TerraformFacts> {
  loaded.set(family, await testModuleOf<TerraformFacts>(family, "parity/terraform.ts"));
  return terraformFactsOf(family);
}

export function terraformFactsOf(family: string): TerraformFacts {
  const facts = loaded.get(family);
  if (!facts) throw new Error(`loadTerraformFacts has not been called for ${family}`);
  return facts;
}
