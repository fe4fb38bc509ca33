/**
 * Each kind's folder holds `example.yaml`, perhaps more `example-*.yaml`, and `test-plan.yaml`. The last object of an
 * example is its subject, and those before it are what the subject needs.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { BoundKind, Family } from "@hawser/binding";
import { kindFolder, projectRoot } from "@hawser/catalog";
import { parse, parseAllDocuments } from "yaml";
import { families } from "./families.ts";

export interface TestPlan {
  /** A change to forProvider that AWS can make. Left out only by a kind that has no such field. */
  edit?: Record<string, unknown>;
  /** Set by a kind that is only a setting on its parent, and so has no entry of its own in AWS's inventory. */
  uncounted?: true;
}

export interface Example {
  /** Such as `rds/Instance` or `rds/Instance/replica`. */
  title: string;
  family: Family;
  bound: BoundKind;
  needs: any[];
  subject: any;
  plan: TestPlan;
}

export function readManifests(file: string): any[] {
  return parseAllDocuments(readFileSync(file, "utf8")).map((document) => document.toJS());
}

export const examples: Example[] = families.flatMap((family) =>
  family.kinds.flatMap((bound) => {
    const folder = join(projectRoot(), kindFolder(family.name, bound.table.kind));
    const plan = parse(readFileSync(join(folder, "test-plan.yaml"), "utf8")) ?? {};
    const variants = readdirSync(folder).flatMap((name) => /^example-(.+)\.yaml$/.exec(name)?.[1] ?? []);
    return [undefined, ...variants].map((variant) => {
      const objects = readManifests(join(folder, variant ? `example-${variant}.yaml` : "example.yaml"));
      const title = [family.name, bound.table.kind, variant].filter(Boolean).join("/");
      return { title, family, bound, needs: objects.slice(0, -1), subject: objects.at(-1), plan };
    });
  }),
);

export function exampleOf(title: string): Example {
  const example = examples.find((each) => each.title === title);
  if (!example) throw new Error(`no example ${title}`);
  return example;
}
