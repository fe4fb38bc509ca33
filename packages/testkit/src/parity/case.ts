/** An example, made into inputs that Terraform and Hawser can both be given. */
import { ANNOTATIONS, blocksAt, externalNameOf } from "@hawser/runtime";
import { type Example, familiesOf } from "../support/examples.ts";
import { boundKindOf, secretValue } from "../support/families.ts";
import { Tenant } from "../support/tenant.ts";
import type { World } from "../support/world.ts";

const REGION = /\b([a-z]{2}-(?:north|south|east|west|central)[a-z]*)(-\d)/g;

/** Each provider alias costs a process, so Terraform has one account, in which each case has made-up regions. */
export const TERRAFORM_ACCOUNT = "200000000000";

export interface Case {
  title: string;
  /** Unique, and made of letters only. */
  id: string;
  families: string[];
  regions: string[];
  /** The shared one, unless an object has no region that could keep it apart there. */
  terraformAccount: string;
  /** In the order of creation, Secrets included. */
  manifests: any[];
  /** Owns the objects from which Hawser creates, in an account of its own. */
  creator: Tenant;
  /** Owns the objects that stand for what Terraform made. */
  adopter: Tenant;
}

export const isManaged = (object) => boundKindOf(object) !== undefined;

export const titleOfKind = (object) => `${boundKindOf(object)!.table.family}/${object.kind}`;

export const lettersOf = (index: number) => String(index).replace(/\d/g, (digit) => "abcdefghij".charAt(Number(digit)));

export const inRegionsOf = (id: string, text: string) => text.replace(REGION, `$1${id}$2`);

export async function openCase(world: World, example: Example, index: number): Promise<Case> {
  const { title, needs, subject } = example;
  const id = lettersOf(index);
  const text = JSON.stringify([...needs, subject]);
  // A kind with no region gets an account of its own, and a region in its spec may have to be one that exists.
  const objects = JSON.parse(example.bound.config.regionless ? text : inRegionsOf(id, text));
  const managed = objects.filter(isManaged);
  for (const object of managed) pinName(object, id);

  const open = () => Tenant.open(world, { config: () => ({ skip_region_validation: true }) });
  const [creator, adopter] = [await open(), await open()];
  const terraformAccount = managed.every(({ spec }) => spec.forProvider.region) ? TERRAFORM_ACCOUNT : adopter.account;
  await adopter.setSecret("aws", { ini: adopter.ini.replace(adopter.account, terraformAccount) });
  const regions = [...new Set<string>(managed.flatMap(({ spec }) => spec.forProvider.region ?? []))];
  const manifests = [...generatedPasswords(objects), ...objects];
  return { title, id, families: familiesOf([example]), regions, terraformAccount, manifests, creator, adopter };
}

/** The two tenants give an object different names, and its resource must have the same name on both sides. */
function pinName(object, id: string) {
  if (boundKindOf(object)!.config.externalName.strategy !== "name") return;
  const name = externalNameOf(object) ?? `${object.metadata.name}-${id}`;
  object.metadata.annotations = { ...object.metadata.annotations, [ANNOTATIONS.externalName]: name };
}

/** Upstream generates a password before Terraform runs. Both sides are given the one that it might have chosen. */
function generatedPasswords(objects: any[]) {
  const wanted = objects.filter(isManaged).flatMap((object) =>
    boundKindOf(object)!.table.secrets.flatMap(({ path, generatedBy }) => {
      if (!generatedBy || !object.spec.forProvider[generatedBy]) return [];
      return blocksAt(object.spec.forProvider, path.slice(0, -1)).flatMap(
        ({ block }): any => block[`${path.at(-1)}SecretRef`] ?? [],
      );
    }),
  );
  return [...new Set(wanted.filter((ref) => !secretValue(objects, ref)).map(({ name }) => name))].map((name) => ({
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name },
    stringData: Object.fromEntries(
      wanted.filter((ref) => ref.name === name).map(({ key }) => [key, `generated-for-${name}`.slice(0, 40)]),
    ),
  }));
}
