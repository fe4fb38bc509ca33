/** One object that a provider really created and settled, and copies of it for Kubernetes and for the replay. */
import { randomUUID } from "node:crypto";
import { type Resource, SECRETS } from "@hawser/kube";
import { ANNOTATIONS, pickBy, readRecord } from "@hawser/runtime";
import type { Sandbox } from "@hawser/sandbox";
import { settingsOf } from "../../packages/binding/src/table/table.ts";
import { appliedDigest } from "../../packages/binding/src/table/values.ts";
import { writeRecord } from "../../packages/runtime/src/managed/ownership/record.ts";
import { fingerprintOf } from "../../packages/runtime/src/managed/inputs/secret-inputs.ts";
import type { KindName } from "./options.ts";
import type { Entry } from "./replay/account.ts";
import { type Ask, exampleFor, type Identity, identityAt, identityOf, retold, SUBJECTS } from "./subjects.ts";

export const USAGE = { apiVersion: "aws.upbound.io/v1beta1", kind: "ProviderConfigUsage" };

export interface Model {
  kind: KindName;
  resource: Resource;
  identity: Identity;
  /** Its Secrets, its usage and, last, the object itself. */
  objects: any[];
  body: string;
  apiBody?: string;
}

/** The stand-in reads the service from the credential's scope, and checks no signature. */
export const askerOf =
  (endpoint: string): Ask =>
  async (signingName, path, init) => {
    const headers = new Headers(init?.headers);
    headers.set("authorization", `AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/${signingName}/aws4_request`);
    const response = await fetch(endpoint + path, { ...init, headers });
    if (!response.ok) throw new Error(`The stand-in refused a recording: ${await response.text()}`);
    return response.text();
  };

export async function recordModel(sandbox: Sandbox, kind: KindName, manifest, endpoint: string): Promise<Model> {
  const resource = await sandbox.resourceOf(manifest);
  const object = (await sandbox.client.get<any>(resource, manifest.metadata))!;
  const isOwned = ({ metadata }) =>
    metadata.name === object.spec.forProvider.passwordSecretRef?.name ||
    metadata.ownerReferences?.some(({ uid }) => uid === object.metadata.uid);
  const others = [SECRETS, await sandbox.resourceOf(USAGE)].map((each) => sandbox.client.list<any>(each));
  const objects = [...(await Promise.all(others)).flat().filter(isOwned), object];
  // The copies' parents are not objects, so they keep the ids that the references gave.
  object.spec.forProvider = pickBy(object.spec.forProvider, (value: any, name) => !name.endsWith("Ref") || value.key);
  const identity = identityOf(kind, object);
  return {
    kind,
    resource,
    identity,
    objects,
    ...(await SUBJECTS[kind].record(askerOf(endpoint), identity)),
  };
}

const decoded = (base64: string) => Buffer.from(base64, "base64").toString();

/** Copy `index` of the model's objects, in the same order. */
export function objectsAt(model: Model, index: number): any[] {
  const objects = copiesAt(model, index);
  renewDigests(model.kind, objects);
  return objects;
}

/** The same under new names, ids and UIDs, with nothing worked out again. */
export function copiesAt(model: Pick<Model, "kind" | "identity" | "objects">, index: number): any[] {
  const identity = identityAt(model.kind, index);
  let text = retold(JSON.stringify(model.objects), model.identity, identity);
  for (const { metadata } of model.objects) text = text.replaceAll(metadata.uid, randomUUID());
  const objects = JSON.parse(text);
  for (const { metadata, data = {} } of objects) {
    delete metadata.resourceVersion;
    for (const key of Object.keys(data)) {
      data[key] = Buffer.from(retold(decoded(data[key]), model.identity, identity)).toString("base64");
    }
  }
  return objects;
}

/** The record holds digests of what was sent, and a provider would rewrite those that no longer fit. */
function renewDigests(kind: KindName, objects: any[]) {
  const { config, table } = exampleFor(kind).bound;
  const object = objects.at(-1);
  const record = readRecord(object).own!;
  const { forProvider } = object.spec;
  const applied = { ...record.applied };
  for (const row of settingsOf(table).filter(({ name }) => name in applied)) {
    const ref = forProvider[`${row.name}SecretRef`];
    const secret = ref && objects.find(({ metadata }) => metadata.name === ref.name);
    applied[row.name] = secret
      ? fingerprintOf(secret.metadata.uid, decoded(secret.data[ref.key]))
      : appliedDigest(config, row, forProvider[row.name]);
  }
  writeRecord(object, { ...record, applied });
  object.status.record = object.metadata.annotations[ANNOTATIONS.record];
}

/** Copy `index` of the model's resource, and an unmanaged one beside it. */
export function entriesAt(
  { kind, identity, body, apiBody }: Omit<Model, "resource" | "objects">,
  index: number,
): Entry[] {
  return [true, false].flatMap((managed) => {
    const copy = identityAt(kind, index, managed);
    const { id, name: alias, parent } = copy;
    const entry = { kind, parent, id, alias, managed, body: retold(body, identity, copy) };
    const isFirstOfParent = index === 0 || identityAt(kind, index - 1, managed).parent !== parent;
    if (!apiBody || !isFirstOfParent) return [entry];
    return [entry, { kind: "API", parent: "", id: parent, managed: false, body: retold(apiBody, identity, copy) }];
  });
}
