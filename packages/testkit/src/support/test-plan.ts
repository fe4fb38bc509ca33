/** A kind's `test-plan.yaml`: what the suites cannot work out from its table and examples. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";

/** All but `values` may also be given for a block, and then hold for its leaves. */
export interface FieldPlan {
  /**
   * The value to create with and the one to change to. A second value of null removes the field. In a value,
   * `{{now}}` is the time and `{{Kind/name field}}` is a status field of an object that was made first.
   */
  values?: [unknown, unknown];
  /** In place of `values`, for a field with a reference: the names of two objects of the example or of `needs`. */
  refs?: [string, string | null];
  /** For a field that steers: the change under which it shows, in place of the test plan's. */
  edit?: object;
  /** Merged into forProvider; null removes a field. */
  with?: object;
  /** The variant of the example to start from. */
  example?: string;
  /** More objects to make first. */
  needs?: object[];
  /** The one value that AWS takes, which leaves nothing to change to. */
  onlyValue?: string;
  /** What Hawser must say to a field that it can never send. */
  refused?: string;
  /** Why no request can show this field, and what does. */
  shownElsewhere?: string;
  /** What AWS must say to the change or removal, where it can never allow one. */
  awsRefusesChange?: string;
  awsRefusesRemoval?: string;
}

/** How to read a setting from AWS with the SDK alone, and what must be there. */
export interface SettingPlan {
  /** An operation of the family's service. */
  read: string;
  /** In it, `{{field}}` is that field of the object's `forProvider`. */
  input?: object;
  /** The dotted path to the value in the response. An error reads as its code, and no value as null. */
  at: string;
  /** The value after each step. A pattern between slashes matches text. */
  created: unknown;
  edited?: unknown;
  /** Left out where deleting the object leaves the value as it is. */
  deleted?: unknown;
}

export interface TestPlan {
  /** A change to forProvider that AWS can make. Left out only by a kind that has no such field. */
  edit?: Record<string, unknown>;
  /** For a kind that is only a setting, and so has no entry in AWS's inventory: it is checked by its value. */
  setting?: SettingPlan;
  /** The name of a deleted resource cannot be used again at once. A `scheduledForDeletion` hook implies it. */
  nameStaysTaken?: true;
  /** The kind has no entry in the inventory. `setting` implies it, and alone it is only for what AWS does not keep. */
  uncounted?: true;
  /** By a field's path, where AWS would not accept the values that the field suite makes up. */
  fields: Record<string, FieldPlan>;
}

const KEYS = ["edit", "setting", "nameStaysTaken", "uncounted", "fields"];

const readYaml = (file: string) => (existsSync(file) ? parse(readFileSync(file, "utf8"), { merge: true }) : undefined);

/** The first release kept `fields` in a `field-plan.yaml`, which still counts. */
export function readTestPlan(folder: string): TestPlan {
  const file = join(folder, "test-plan.yaml");
  const plan = readYaml(file) ?? {};
  const unknown = Object.keys(plan).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) throw new Error(`${file} has the key ${unknown}. The keys are ${KEYS.join(", ")}.`);
  const fields = { ...readYaml(join(folder, "field-plan.yaml")), ...plan.fields };
  return { ...plan, ...(plan.setting && { uncounted: true }), fields };
}
