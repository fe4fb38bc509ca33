import { splitApiVersion } from "@hawser/catalog";
import { messageOf } from "@hawser/runtime";
import { checkSchema } from "../../../../apps/cli/src/manifests/schema-check.ts";
import { boundKindOf } from "../support/families.ts";
import type { World } from "../support/world.ts";
import { type Exception, prerequisitesOf } from "./facts.ts";
import type { Findings } from "./findings.ts";
import { installForeignKinds, isForeign, isServed } from "./foreign.ts";
import { live } from "./life.ts";
import type { ExampleFile } from "./upstream.ts";

interface Options {
  only?: RegExp | undefined;
  exceptions: Exception[];
  /** How many files run at once. */
  width: number;
  onProblem: (name: string, problem: string) => void;
}

function fitsUpstream(crds: any[], object): boolean {
  const { group, version } = splitApiVersion(object.apiVersion);
  const crd = crds.find(({ spec }) => spec.group === group && spec.names.kind === object.kind);
  const schema = crd?.spec.versions.find(({ name }) => name === version)?.schema.openAPIV3Schema;
  return schema !== undefined && [...checkSchema({ ...object, metadata: {} }, schema)].length === 0;
}

/** Why the API server refuses the manifest just as it is written, if it does. */
async function refusalOf(world: World, manifest): Promise<string | undefined> {
  try {
    const resource = await world.sandbox.resourceOf(manifest);
    const metadata = { ...manifest.metadata, namespace: resource.namespaced ? "default" : undefined };
    const options = { fieldManager: "compat", fieldValidation: "Strict", force: true, dryRun: true } as const;
    // The sandbox has configs of its own, which an apply under the same name would merge with.
    if (!boundKindOf(manifest)) metadata.name = `${metadata.name}-example`;
    await world.client.apply(resource, { ...manifest, metadata }, options);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** One result for each example object of a kind that we serve. */
export async function checkExamples(
  world: World,
  crds: any[],
  files: ExampleFile[],
  options: Options,
): Promise<Findings> {
  const { only, exceptions, width, onProblem } = options;
  const validOf = (file: ExampleFile) => ({
    ...file,
    objects: file.objects.filter((object) => !isServed(object) || fitsUpstream(crds, object)),
  });
  const validFiles = files.map(validOf);
  const queue = files.filter(({ name }) => only?.test(name) ?? true);
  const assumed = await Promise.all(queue.map((file) => prerequisitesOf(validOf(file), validFiles)));
  await installForeignKinds(world, [...queue.flatMap(({ objects }) => objects), ...assumed.flat()].filter(isForeign));

  const outcomes: {
    name: string;
    managed: boolean;
    valid: boolean;
    refusal?: string | undefined;
    problems: string[];
  }[] = [];
  async function checkFile(file: ExampleFile) {
    const valid = validOf(file);
    const runs = valid.objects.some((object) => boundKindOf(object));
    const nameOf = ({ kind, metadata }) => `${file.name} ${kind}/${metadata.name}`;
    const listedProblemOf = (manifest) => exceptions.find(({ id }) => id.test(nameOf(manifest)))?.problem;
    const lives = runs
      ? await live(world, valid, await prerequisitesOf(valid, validFiles), listedProblemOf)
      : undefined;
    for (const manifest of file.objects.filter(isServed)) {
      const name = nameOf(manifest);
      const problems = lives?.get(manifest) ?? [];
      for (const problem of problems) onProblem(name, problem);
      const [managed, refusal] = [boundKindOf(manifest) !== undefined, await refusalOf(world, manifest)];
      outcomes.push({ name, managed, valid: valid.objects.includes(manifest), refusal, problems });
    }
  }
  const drain = async () => {
    for (let file = queue.shift(); file; file = queue.shift()) await checkFile(file);
  };
  await Promise.all(Array.from({ length: width }, drain));
  outcomes.sort((a, b) => (a.name < b.name ? -1 : 1));

  const results = outcomes.map(({ name, valid, refusal, problems }) => {
    if (!valid) return { name, problems: refusal ? [] : ["accepted, though upstream's schema refuses it"] };
    if (refusal) return { name, problems: [`refused: ${refusal}`] };
    const listed = exceptions.find(({ id }) => id.test(name));
    if (listed && problems.length === 0) return { name, problems: ["its exception is no longer needed"] };
    return { name, problems: problems.filter((problem) => !listed?.problem.test(problem)) };
  });
  const unmatched = exceptions
    .filter(({ id }) => !only && !outcomes.some(({ name, valid }) => valid && id.test(name)))
    .map(({ id }) => ({ name: String(id), problems: ["this exception names no valid object"] }));

  const share = (some: typeof outcomes, holds: (outcome: (typeof outcomes)[0]) => unknown) =>
    `${some.filter(holds).length} of ${some.length}`;
  const having = (managed: boolean, valid: boolean) =>
    outcomes.filter((each) => each.managed === managed && each.valid === valid);
  const accepted = ({ refusal }: { refusal?: string | undefined }) => !refusal;
  return {
    results: [...results, ...unmatched],
    figures: [
      `${share(having(true, true), accepted)} valid example objects are accepted`,
      `${share(having(true, true), ({ problems }) => problems.length === 0)} reach Ready, stay quiet and delete cleanly`,
      ...exceptions.map(
        ({ id, reason }) => `  ${outcomes.filter(({ name }) => id.test(name)).length} cannot: ${reason}`,
      ),
      `${share(having(true, false), ({ refusal }) => refusal)} that upstream's schemas refuse are refused`,
      `${share(having(false, true), accepted)} valid example configs are accepted`,
    ],
  };
}
