/** What a family's `recipes.ts` says: how `hawser convert` rewrites the objects of older providers. */
import { asFields, asList, type Fields } from "@hawser/runtime";

type SourcePath = readonly (string | number)[];

/** One object of another provider, on its way to Hawser's API. No remark may quote a value, which may be a password. */
export interface Draft {
  /** `new` says that the resource does not exist yet. */
  readonly options: { new?: boolean };
  /** It is a base in a Composition, from which Crossplane makes objects. */
  readonly isBase: boolean;
  /** Copies of the source's, which a recipe may rearrange before the fields are carried over. */
  readonly spec: Fields;
  readonly forProvider: Fields;
  readonly atProvider: Fields;
  externalName: string | undefined;
  /** The object's name. Absent where the cluster generates it. */
  readonly givenName: string | undefined;
  /** More objects, for settings that are kinds of their own in Hawser. */
  readonly companions: { kind: string; externalName: string | undefined; forProvider: Fields }[];
  /** Removes a field of `forProvider`, for a recipe that carries it in some other way. */
  take(field: string): unknown;
  lose(path: SourcePath, reason: string): void;
  note(path: SourcePath, message: string): void;
  remark(level: "not carried", path: SourcePath, message: string): void;
  /** Makes the object observe-only, since nothing says which resource is its own. */
  holdUnnamed(): void;
}

/** In place of a new name: the block's fields go into the block around it. */
export const INLINE = "";

export type FieldMove =
  /** A new name, which the field's `…Ref`, `…Refs` and `…Selector` take too. */
  string | { to?: string; value: (value: unknown) => unknown } | { lost: string };

/** How a kind of another provider becomes one of ours. A field whose name differs only in case needs no entry. */
export interface Recipe {
  family: string;
  kind: string;
  /** By the source's dotted path under `forProvider`, without indices. */
  fields?: Record<string, FieldMove>;
  /** More moves, for the paths under `status.atProvider` that a Composition reads. */
  status?: Record<string, FieldMove>;
  /** The field of `status.atProvider` that holds what the external name was, where that now means something else. */
  oldExternalName?: string;
  /** The keys of the connection secret whose values are now under another key, or with null are gone. */
  secretKeys?: Record<string, string | null>;
  /** The old provider only creates and deletes the kind, so the spec may hold edits that never reached AWS. */
  neverUpdated?: true;
  /** Runs first. It sets the external name where that means something else to Hawser. */
  prepare?: (draft: Draft) => void;
}

/** By the source's kind. A function chooses by the source's `forProvider`. */
export type KindRecipes = Record<string, Recipe | ((forProvider: Fields) => Recipe)>;

export interface Recipes {
  /** By the source's API group. */
  groups: Record<string, KindRecipes>;
  /** The kinds whose read takes their natural key in place of an id, so that the key can be the external name. */
  readByKey?: string[];
}

/** For kinds that keep their names and their fields. */
export const alike = (family: string, ...kinds: string[]): KindRecipes =>
  Object.fromEntries(kinds.map((kind) => [kind, { family, kind }]));

/** A map of blocks as a list of them, each with its key in a field. */
export const keyedList =
  (key: string) =>
  (map: unknown): Fields[] =>
    Object.entries(asFields(map)).map(([name, block]) => ({ [key]: name, ...asFields(block) }));

export const mapOfPairs =
  (key: string) =>
  (pairs: unknown): Fields =>
    Object.fromEntries(
      asList(pairs)
        .map(asFields)
        .filter((pair) => pair[key] !== undefined)
        .map((pair) => [String(pair[key]), pair.value ?? ""]),
    );

export const TAG_LIST = { tags: { value: mapOfPairs("key") } };

/** The name at the end of an ARN, or the name itself. */
export const nameInArn = (name: string): string => name.slice(name.lastIndexOf("/") + 1);
