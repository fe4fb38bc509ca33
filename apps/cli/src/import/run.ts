import type { BoundKind, Discovered, Family } from "@hawser/binding";
import { type ManagedObject, messageOf, policiesOf } from "@hawser/runtime";
import type { AwsOptions } from "../aws/options.ts";
import { AwsReader, discoveryOf } from "../aws/reader.ts";
import { chooseKinds, loadFamily } from "../catalogue.ts";
import { counted, printJson, warn } from "../output/print.ts";
import { withProgress } from "../output/progress.ts";
import { toYamlStream } from "../output/yaml.ts";
import { type ManifestSettings, manifestsOf } from "./manifests.ts";
import { objectNames } from "./names.ts";

export interface ImportOptions extends AwsOptions {
  region?: string;
  kind?: string[];
  tag?: { key: string; value: string | undefined }[];
  manage?: true;
  managementPolicies?: string[];
  namespace?: string;
  providerConfig?: string;
  namePrefix?: string;
  ignoreTags?: string;
  output: "yaml" | "json";
}

const POLICIES = ["Observe", "Create", "Update", "Delete", "LateInitialize", "*"];

/** `hawser import`. What could be read is printed even if some of it could not, and the command then fails. */
export async function runImport(familyName: string, options: ImportOptions): Promise<void> {
  const family = await loadFamily(familyName);
  const settings = settingsOf(options);
  const { kinds: rules } = await discoveryOf(family);
  const kinds = targetsFirst(family, chooseKinds(family.kinds, options.kind)).filter(
    ({ table }) => options.kind ?? !rules[table.kind]?.onRequest,
  );

  const providerArgs = options.ignoreTags === undefined ? [] : [`--ignore-tags=${options.ignoreTags}`];
  const { all, gaps, region } = await AwsReader.use(options, providerArgs, async (aws) => {
    const region = options.region ?? aws.defaultRegion;
    if (!region) throw new Error("no region: give --region, or set AWS_REGION");
    await aws.account(family, region);
    return withProgress(async (update) => {
      let read = 0;
      const onRead = (count: number): void => update(`Reading ${family.name} in ${region}: ${(read += count)} found`);
      const survey = await aws.survey(family, region, { onRead });
      const all = (await Promise.all(kinds.map((bound) => survey.resourcesOf(bound)))).flat();
      return { all, gaps: survey.gaps, region };
    });
  });

  const chosen = all.filter((resource) => hasTags(resource, options.tag ?? []));
  print(manifestsOf(chosen, objectNames(all, options.namePrefix), settings), options.output);
  if (!policiesOf({ forProvider: {}, ...settings }, true).observeOnly) warnOfOwners(chosen);
  for (const { kind, message } of gaps) warn(`cannot read ${kind}: ${message}`);
  const missed = new Set(gaps.map(({ kind }) => kind));
  if (missed.size > 0) throw new Error(`the output is incomplete: ${counted(missed.size, "kind")} could not be read`);
  if (chosen.length === 0) warn(`nothing to import: no ${family.name} resource in ${region} matches`);
}

function settingsOf({ manage, managementPolicies, namespace, providerConfig }: ImportOptions): ManifestSettings {
  const policies = managementPolicies ?? [manage ? "*" : "Observe"];
  const unknown = policies.find((policy) => !POLICIES.includes(policy));
  if (unknown !== undefined) throw new Error(`unknown policy "${unknown}"; choose from ${POLICIES.join(", ")}`);
  try {
    policiesOf({ forProvider: {}, managementPolicies: policies }, true);
  } catch (error) {
    throw new Error(`--management-policies: ${messageOf(error)}`, { cause: error });
  }
  return { managementPolicies: policies, namespace, providerConfigRef: configRefOf(providerConfig, namespace) };
}

function configRefOf(text: string | undefined, namespace: string | undefined): ManifestSettings["providerConfigRef"] {
  if (text === undefined) return undefined;
  const kinds = namespace === undefined ? ["ProviderConfig"] : ["ClusterProviderConfig", "ProviderConfig"];
  const [, kind = kinds[0] ?? "", name] = /^(?:([^/]+)\/)?([^/]+)$/.exec(text) ?? [];
  if (name === undefined || !kinds.includes(kind)) {
    throw new Error(`--provider-config takes a name, or ${kinds.map((each) => `${each}/<name>`).join(" or ")}`);
  }
  return namespace === undefined ? { name } : { kind, name };
}

/** The kinds, each after those that it refers to. */
function targetsFirst(family: Family, kinds: BoundKind[]): BoundKind[] {
  const seen = new Set<BoundKind>();
  const withTargets = (bound: BoundKind): BoundKind[] => {
    if (seen.has(bound)) return [];
    seen.add(bound);
    const isTarget = ({ table }: BoundKind): boolean =>
      bound.table.references.some(({ target }) => target.family === family.name && target.kind === table.kind);
    return [...kinds.filter(isTarget).flatMap(withTargets), bound];
  };
  return kinds.flatMap(withTargets);
}

/** A resource that cannot have tags goes by its parent's. */
function hasTags({ bound, found, parent }: Discovered, wanted: NonNullable<ImportOptions["tag"]>): boolean {
  if (!bound.table.tags && parent) return hasTags(parent, wanted);
  return wanted.every(
    ({ key, value }) => Object.hasOwn(found.tags, key) && (value ?? found.tags[key]) === found.tags[key],
  );
}

function warnOfOwners(resources: Discovered[]): void {
  for (const { bound, found } of resources) {
    const owner = found.tags["crossplane-name"];
    if (owner === undefined) continue;
    warn(
      `${bound.table.kind} ${found.externalName} has the tags of the Crossplane object "${owner}". ` +
        "If that still exists, both objects will manage it",
    );
  }
}

function print(objects: ManagedObject[], output: ImportOptions["output"]): void {
  if (output === "json") printJson({ apiVersion: "v1", kind: "List", items: objects });
  else process.stdout.write(toYamlStream(objects));
}
