/** What the steps with Compositions share. A namespaced composite takes the place of a claim. */
import { join } from "node:path";
import { projectRoot } from "@hawser/catalog";
import { readManifests } from "@hawser/testkit";
import { expect } from "vitest";
import { annotate, awsWrites, cluster, eventually, gone, ready, reconciled } from "./scenario.ts";

export const SECRET = { apiVersion: "v1", kind: "Secret" };

export const example = (name: string, file: string) =>
  readManifests(join(projectRoot(), "compositions", name, `${file}.yaml`));

/** The composed resources and Secrets go only if the garbage collector follows their owners. */
export async function removeClaims(claims, ...composedTypes) {
  const composed = (await Promise.all(composedTypes.map((type) => cluster.admin.all(type)))).flat();
  await Promise.all(claims.map((claim) => cluster.admin.remove(claim)));
  await gone([...claims, ...composed]);
}

export const secretsMadeSince = async (before) =>
  (await cluster.admin.all(SECRET)).filter(({ metadata }) => !before.some((old) => old.metadata.uid === metadata.uid));

/** Each side gets a pass. One that undid the other's last write would show in the generation, or in AWS. */
export async function expectAtRest(claims, type, compositeKind = `X${claims[0].kind}`) {
  const objects = await reconciled(await cluster.admin.all(type));
  const calls = cluster.aws.calls.length;
  const annotations = { "example.com/touched": new Date().toISOString() };
  await annotate(claims, annotations);
  await eventually(async () => {
    const composites = await cluster.admin.all({ ...claims[0], kind: compositeKind });
    for (const { metadata } of composites) expect(metadata.annotations).toMatchObject(annotations);
  });
  await ready(claims);
  const generations = (list) => list.map(({ metadata }) => metadata.generation);
  expect(generations(await reconciled(objects))).toEqual(generations(objects));
  expect(awsWrites(calls)).toEqual([]);
}
