/** The work of `hawser import`, `validate` and `plan`, in this process since there are so many runs. */
import type { Family } from "@hawser/binding";
import { ProviderBuilds } from "@hawser/catalog";
import type { AwsReader } from "../../../../apps/cli/src/aws/reader.ts";
import { gather, type Selection } from "../../../../apps/cli/src/import/gather.ts";
import { manifestsOf } from "../../../../apps/cli/src/import/manifests.ts";
import { annotatedYaml, omissionsOf } from "../../../../apps/cli/src/import/omissions.ts";
import { checkManifests } from "../../../../apps/cli/src/manifests/validate.ts";
import { parseDocuments } from "../../../../apps/cli/src/manifests/yaml.ts";
import { Objects } from "../../../../apps/cli/src/plan/objects.ts";
import { Planner } from "../../../../apps/cli/src/plan/planner.ts";
import type { ObjectPlan } from "../../../../apps/cli/src/plan/result.ts";
import { findingsIn } from "../../../../apps/cli/src/validate/findings.ts";

export interface Printed {
  object: any;
  comments: string[];
}

const builds = new ProviderBuilds();

const asManifests = (objects: any[]) => objects.map((object) => ({ file: "-", object, lineOf: () => 1 }));

/** What `import --manage` prints, read back. Full management is the policy under which a plan has most to say. */
export async function imported(aws: AwsReader, family: Family, selection: Selection) {
  const { resources, names, gaps } = await gather(aws, family, selection);
  const yaml = annotatedYaml(manifestsOf(resources, names, { managementPolicies: ["*"] }), resources.map(omissionsOf));
  const printed: Printed[] = (yaml === "" ? [] : yaml.split(/^---\n/m)).map((document) => ({
    object: Array.from(parseDocuments(document), (each) => ("value" in each ? each.value : undefined))[0],
    comments: document.match(/^# .*/gm) ?? [],
  }));
  return { printed, gaps };
}

export async function validationErrors(objects: any[]): Promise<string[]> {
  const findings = await findingsIn(asManifests(objects), undefined, builds);
  return findings.filter(({ severity }) => severity === "error").map(({ message }) => `validate: ${message}`);
}

export async function planned(aws: AwsReader, objects: any[]): Promise<ObjectPlan[]> {
  const { checked } = checkManifests(asManifests(structuredClone(objects)), builds);
  return new Planner(await Objects.of(checked, "default", undefined), aws).planAll(() => undefined);
}

/** Nothing, for a plan of no change. */
export function departuresOf({ kind, action, changes, problems, notes }: ObjectPlan): string[] {
  const said = [
    ...changes.map(
      ({ path, action, from, to }) => `${action} ${path}: ${JSON.stringify(from)} -> ${JSON.stringify(to)}`,
    ),
    ...problems,
  ];
  if (said.length === 0 && action !== "none") said.push([action, ...notes].join("; "));
  return said.map((line) => `plan of ${kind}: ${line}`);
}
