/** A put replaces the whole resource, so an update carries what AWS has of each field that the spec leaves unset. */
import { isEmpty } from "@hawser/binding";
import { type Fields, isFields } from "@hawser/runtime";

const isSet = (spec: object, field: string): boolean => !isEmpty((spec as Fields)[field]);

/**
 * Fields that AWS refuses together. Removing a value that we never sent clears nothing, so without these an adopted
 * resource could never go from the one to the other.
 */
export class Exclusions {
  readonly #excluded: Record<string, string[]>;
  readonly #members: Record<string, string | undefined>;

  /** `excluded` has, by field, those that cannot go with it. `members` names the members that are no namesakes. */
  constructor(excluded: Record<string, string[]>, members: Record<string, string>) {
    this.#excluded = excluded;
    this.#members = members;
  }

  get fields(): string[] {
    return [...new Set(Object.values(this.#excluded).flat())];
  }

  /** For a field that the spec leaves unset: those that it sets, and that this one cannot go with. */
  #rivalsOf(field: string, spec: object): string[] {
    const rivals = Object.keys(this.#excluded).filter((name) => this.#excluded[name]?.includes(field));
    return isSet(spec, field) ? [] : rivals.filter((name) => isSet(spec, name));
  }

  #memberOf(field: string): string {
    return this.#members[field] ?? field.charAt(0).toUpperCase() + field.slice(1);
  }

  /** The field's `lateInit`. */
  allows(field: string): (spec: object) => boolean {
    return (spec) => this.#rivalsOf(field, spec).length === 0;
  }

  /** The rival must be in this very request: an update that AWS has refused is tried again without it. */
  dropFrom(request: Fields, spec: object): void {
    const isSent = (field: string): boolean => !isEmpty(request[this.#memberOf(field)]);
    const displaced = this.fields.filter((field) => this.#rivalsOf(field, spec).some(isSent));
    for (const field of displaced) Reflect.deleteProperty(request, this.#memberOf(field));
  }
}

/** An empty list means the same as none, and AWS may count it as the use of a member that another excludes. */
export function dropEmptyLists(request: Fields): void {
  for (const [member, value] of Object.entries(request)) {
    if (Array.isArray(value) && value.length === 0) Reflect.deleteProperty(request, member);
    for (const inner of [value].flat().filter(isFields)) dropEmptyLists(inner);
  }
}
