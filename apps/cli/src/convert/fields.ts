/** Carries a spec into the schema of the target's CRD, and names whatever finds no place there. */
import type { Schema } from "@hawser/catalog";
import { isFields, pickBy, type Fields } from "@hawser/runtime";
import { describePath, type FieldPath } from "../manifests/manifest.ts";
import type { Draft } from "./draft.ts";
import { INLINE, type FieldMove, type Recipe } from "@hawser/binding";

const referenceSuffix = /(Refs?|Selector)$/;

/** The community provider writes `ID` for `Id`, and `type_` for `type`. */
const bare = (name: string): string => name.toLowerCase().replace(/_$/, "");

export class FieldCarrier {
  readonly #draft: Draft;
  readonly #kind: string;
  readonly #moves: Map<string, FieldMove>;

  constructor(draft: Draft, { kind, fields = {} }: Recipe) {
    this.#kind = kind;
    this.#draft = draft;
    this.#moves = new Map(Object.entries(fields).map(([path, move]) => [bare(path), move]));
  }

  /** `path` leads to the value in the source. */
  carry(value: unknown, schema: Schema, path: FieldPath): unknown {
    if (schema.type === "array" && Array.isArray(value)) {
      return value.map((item, index) => this.carry(item, schema.items ?? {}, [...path, index]));
    }
    if (schema.type === "array" && isFields(value)) return [this.carry(value, schema.items ?? {}, path)];
    if (schema.properties && Array.isArray(value)) {
      for (const index of [...value.keys()].slice(1)) this.#draft.lose([...path, index], "Hawser takes only one");
      return value.length > 0 ? this.carry(value[0], schema, [...path, 0]) : undefined;
    }
    if (schema.properties && isFields(value)) return this.#block(value, schema.properties, path);
    if (schema.type === "string" && typeof value === "boolean") return String(value);
    return value;
  }

  #block(block: Fields, properties: Record<string, Schema>, path: FieldPath): Fields {
    const carried: Fields = {};
    for (const [key, given] of Object.entries(pickBy(block, (value) => value !== null && value !== undefined))) {
      const at = [...path, key];
      const move = this.#moveAt(at) ?? key;
      if (typeof move === "object" && "lost" in move) {
        if (!isBlank(given)) this.#draft.lose(at, move.lost);
      } else if (move === INLINE) Object.assign(carried, this.carry(given, { properties }, at));
      else {
        const { to = key, value } =
          typeof move === "string" ? { to: move, value: given } : { ...move, value: move.value(given) };
        const [name, schema] = Object.entries(properties).find(([each]) => bare(each) === bare(to)) ?? [];
        if (name !== undefined && schema) carried[name] = this.carry(value, schema, at);
        else this.#placeless(block, at);
      }
    }
    return pickBy(carried, (value) => value !== undefined);
  }

  #moveAt(path: FieldPath): FieldMove | undefined {
    if (path[1] !== "forProvider" && path[1] !== "initProvider") return undefined;
    const dotted = path
      .slice(2)
      .filter((step) => typeof step === "string")
      .join(".");
    const suffix = referenceSuffix.exec(dotted)?.[0] ?? "";
    const ofStem = this.#moves.get(bare(dotted.replace(referenceSuffix, "")));
    return this.#moves.get(bare(dotted)) ?? (typeof ofStem === "string" ? ofStem + suffix : undefined);
  }

  #placeless(block: Fields, path: FieldPath): void {
    const key = String(path.at(-1));
    const holder = path.slice(0, -1);
    if (isBlank(block[key])) return;
    if (key === "namespace" && /Secret(To)?Ref$/.test(String(holder.at(-1)))) {
      const { namespace = "" } = this.#draft.options;
      if (block[key] === namespace) return;
      const written = holder.at(-1) === "writeConnectionSecretToRef";
      this.#draft.lose(
        path,
        written ? `the Secret is now written in ${namespace}` : `copy the Secret into ${namespace}`,
      );
    } else if (
      !referenceSuffix.test(key) ||
      /Secret|^provider/.test(key) ||
      !/^(for|init)Provider$/.test(String(path[1]))
    ) {
      this.#draft.lose(path, `Hawser's ${this.#kind} has no such field`);
    } else if (isResolved(block, key)) {
      this.#draft.note(path, `Hawser has no ${describePath(path)}, so only the value that it gave is kept`);
    } else this.#draft.lose(path, "Hawser has no such reference; give the value itself");
  }
}

function isResolved(block: Fields, reference: string): boolean {
  const stem = bare(reference.replace(referenceSuffix, ""));
  return Object.entries(block).some(([key, value]) => [stem, `${stem}s`].includes(bare(key)) && !isBlank(value));
}

/** Says nothing, so nothing is lost with it. */
function isBlank(value: unknown): boolean {
  return value === "" || value === null || (Array.isArray(value) && value.length === 0);
}
