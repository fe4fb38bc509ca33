/** The objects of one life, in one account. They can refer to each other, and may be of several families. */
import { createHash } from "node:crypto";
import { AwsConnector } from "@hawser/aws";
import { serviceOf } from "@hawser/binding";
import { ANNOTATIONS, blocksAt, valueAt } from "@hawser/runtime";
import { boundKind, familyNamed, familyOfObject, isKubeSecret, secretValue } from "../support/families.ts";
import type { Example } from "../support/examples.ts";
import type { Tenancy } from "./cloud.ts";
import { Driver } from "./driver.ts";

export type Spec = Record<string, any>;

/** An object, less all that no request depends on. */
export interface Item {
  /** Where it is not the scene's. */
  family?: string;
  kind: string;
  name: string;
  externalName?: string;
  spec: Spec;
}

/** The managed resources among the manifests, for a scene of `family`. */
export function itemsOf(family: string, manifests: any[]): Item[] {
  return manifests.filter(familyOfObject).map((manifest) => {
    const { kind, metadata, spec } = manifest;
    const [own, externalName] = [familyOfObject(manifest)!, metadata.annotations?.[ANNOTATIONS.externalName]];
    return {
      ...(own !== family && { family: own }),
      ...{ kind, name: metadata.name, ...(externalName && { externalName }) },
      spec: JSON.parse(JSON.stringify({ ...spec.initProvider, ...spec.forProvider })),
    };
  });
}

export class Scene {
  readonly family: string;
  readonly tenancy: Tenancy;
  readonly #secrets: any[];
  readonly #connectors = new Map<string, AwsConnector>();
  readonly #made: Driver[] = [];
  #now: string | undefined;

  /** The example and its test plan supply the Secrets. */
  constructor({ family, needs, plan }: Example, tenancy: Tenancy) {
    const planned = Object.values(plan.fields).flatMap((field): any[] => field.needs ?? []);
    this.family = family.name;
    this.tenancy = tenancy;
    this.#secrets = [...needs, ...planned].filter(isKubeSecret);
  }

  connectorOf(family: string): AwsConnector {
    if (family === this.family) return this.tenancy.connector;
    if (!this.#connectors.has(family)) this.#connectors.set(family, new AwsConnector(serviceOf(familyNamed(family))));
    return this.#connectors.get(family)!;
  }

  /** A Secret that nobody supplies has a value made of its name, so that naming another changes the password. */
  secretOf(ref: { name: string; key: string }): string {
    const madeUp = `secret${createHash("sha256").update(ref.name).digest("hex").slice(0, 12)}`;
    return secretValue(this.#secrets, ref) ?? madeUp;
  }

  async make(items: Item[]) {
    for (const item of items) {
      const driver = new Driver(this, item);
      const { problems } = await driver.apply(item.spec);
      if (problems.length > 0) throw new Error(`${item.kind} ${item.name}: ${problems.join("; ")}`);
      this.#made.push(driver);
    }
  }

  /** With references resolved, and a test plan's `{{now}}` and `{{Kind/name field}}` filled in. */
  resolved({ family = this.family, kind }: Pick<Item, "family" | "kind">, given: Spec): Spec {
    const fill = (_all: string, other?: string, name = "", field = "") =>
      other ? String(this.#named(other, name).observed!.atProvider[field]) : (this.#now ??= new Date().toISOString());
    const spec = JSON.parse(JSON.stringify(given).replace(/\{\{(?:now|(\w+)\/(\S+) (\w+))\}\}/g, fill));
    for (const { path, ref, many, target, from, prefix = "" } of boundKind(family, kind).table.references) {
      for (const { block } of blocksAt(spec, path.slice(0, -1)).filter(({ block }) => block[ref])) {
        const values = [block[ref]].flat().map(({ name }: any) => {
          const { object, observed } = this.#named(target.kind, name);
          return prefix + String(from ? valueAt(object, from) : observed!.externalName);
        });
        block[path.at(-1)!] ??= many ? values : values[0];
      }
    }
    return spec;
  }

  close() {
    for (const connector of this.#connectors.values()) connector.close();
    this.tenancy.close();
  }

  #named(kind: string, name: string) {
    const driver = this.#made.find(({ item }) => item.kind === kind && item.name === name);
    if (!driver) throw new Error(`the life has no ${kind} ${name}`);
    return driver;
  }
}
