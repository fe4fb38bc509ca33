/**
 * The values of the spec that we have seen and never sent, so that an edit of one is known for an edit, and a value
 * that we copied from AWS for a copy. A database has dozens, so they share one short entry of the record.
 */
import { hash } from "node:crypto";
import type { Applied } from "@hawser/runtime";

const ENTRY = "?";
/** An empty entry would mean that something is owed. */
const PREFIX = ".";
const HASH_LENGTH = 4;
const [GIVEN, COPIED] = [":", "="];
/** A hash of the field's name, one of those two marks, and the start of the value's digest. */
const SIGHTING = /([\w-]{4})([:=][\w-]{4})/g;

const keys = new Map<string, string>();

export function sightingKeyOf(field: string): string {
  const key = keys.get(field) ?? hash("sha256", field, "base64url").slice(0, HASH_LENGTH);
  keys.set(field, key);
  return key;
}

export class Sightings {
  /** False for an object that is adopting its resource, or whose record is from a release that kept none. */
  readonly #areKept: boolean;
  readonly #byKey: Map<string, string>;

  constructor(applied: Applied) {
    const entry = applied[ENTRY];
    this.#areKept = entry !== undefined;
    this.#byKey = new Map([...(entry ?? "").matchAll(SIGHTING)].map(([, key = "", value = ""]) => [key, value]));
  }

  standingOf(field: string, digest: string): "seen" | "copied" | "edited" {
    const sighting = this.#byKey.get(sightingKeyOf(field));
    const start = digest.slice(0, HASH_LENGTH);
    if (sighting === COPIED + start) return "copied";
    return sighting === GIVEN + start || !this.#areKept ? "seen" : "edited";
  }

  /** Whether the spec had a value that we did not copy into it. */
  wasGiven(field: string): boolean {
    return this.#byKey.get(sightingKeyOf(field))?.startsWith(GIVEN) ?? false;
  }

  note(field: string, digest: string, copied: boolean): void {
    this.#byKey.set(sightingKeyOf(field), (copied ? COPIED : GIVEN) + digest.slice(0, HASH_LENGTH));
  }

  forget(field: string): void {
    this.#byKey.delete(sightingKeyOf(field));
  }

  writeTo(applied: Applied): void {
    const sightings = [...this.#byKey].map(([key, value]) => key + value);
    applied[ENTRY] = PREFIX + sightings.sort().join("");
  }
}
