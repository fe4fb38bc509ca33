/** The three kinds that are measured, and how one resource of each is read from AWS and told from another. */
import type { Family } from "@hawser/catalog";
import { externalNameOf } from "@hawser/runtime";
import { exampleOf, loadFamily } from "@hawser/testkit";
import type { KindName } from "./options.ts";

const PER_PARENT = 100;

/** Sends a request to the stand-in, and resolves to the body of its answer. */
export type Ask = (signingName: string, path: string, init?: RequestInit) => Promise<string>;

/** Text that differs from one resource to the next. */
export interface Identity {
  name: string;
  id: string;
  parent: string;
}

export interface Subject {
  family: Family;
  /** Makes the example's `spec` that of an object with this name. */
  specFor(spec: any, name: string, secrets: boolean): object;
  /** The field of `forProvider` that holds the parent's id. */
  parentField?: string;
  /** The id and parent of resource `index`, or of its unmanaged neighbour. */
  identify(name: string, index: number, managed: boolean): Omit<Identity, "name">;
  /** The resource as it stands within the read call's response, and its parent if the replay serves that. */
  record(ask: Ask, identity: Identity): Promise<{ body: string; apiBody?: string }>;
  importId(identity: Identity): string;
}

const padded = (number: number, width: number) => String(number).padStart(width, "0");
const groupOf = (index: number) => Math.floor(index / PER_PARENT);

export const SUBJECTS: Record<KindName, Subject> = {
  Instance: {
    family: "rds",
    specFor({ forProvider: { passwordSecretRef, autoGeneratePassword, ...forProvider } }, name, secrets) {
      if (!secrets) return { forProvider: { ...forProvider, identifier: name, manageMasterUserPassword: true } };
      const password = { autoGeneratePassword, passwordSecretRef: { ...passwordSecretRef, name: `${name}-password` } };
      return {
        forProvider: { ...forProvider, identifier: name, ...password },
        writeConnectionSecretToRef: { namespace: "default", name: `${name}-connection` },
      };
    },
    identify: (_name, index, managed) => ({ id: `db-${managed ? "M" : "U"}${padded(index, 25)}`, parent: "" }),
    async record(ask, { name }) {
      const body = `Action=DescribeDBInstances&DBInstanceIdentifier=${name}`;
      return { body: /<DBInstance>.*<\/DBInstance>/s.exec(await ask("rds", "/", { method: "POST", body }))![0] };
    },
    importId: ({ name }) => name,
  },
  Route: {
    family: "apigatewayv2",
    specFor: ({ forProvider }, name) => ({ forProvider: { ...forProvider, routeKey: `GET /${name}` } }),
    parentField: "apiId",
    // The target is for 100 routes in an API, so the unmanaged ones have APIs of their own.
    identify(_name, index, managed) {
      const mark = managed ? "m" : "u";
      return { id: `r${mark}${padded(index, 6)}`, parent: `a${mark}${padded(groupOf(index), 6)}` };
    },
    record: async (ask, { id, parent }) => ({
      body: await ask("apigateway", `/v2/apis/${parent}/routes/${id}`),
      apiBody: await ask("apigateway", `/v2/apis/${parent}`),
    }),
    importId: ({ id, parent }) => `${parent}/${id}`,
  },
  Service: {
    family: "ecs",
    specFor: (spec) => spec,
    parentField: "cluster",
    identify: (name, index) => ({ id: name, parent: `cluster-${groupOf(index)}` }),
    async record(ask, { id, parent }) {
      const headers = { "x-amz-target": "AmazonEC2ContainerServiceV20141113.DescribeServices" };
      const body = JSON.stringify({ cluster: parent, services: [id], include: ["TAGS"] });
      return { body: JSON.stringify(JSON.parse(await ask("ecs", "/", { method: "POST", headers, body })).services[0]) };
    },
    importId: ({ id, parent }) => `${parent}/${id}`,
  },
};

for (const { family } of Object.values(SUBJECTS)) await loadFamily(family);

export const exampleFor = (kind: KindName) => exampleOf(`${SUBJECTS[kind].family}/${kind}`);

/** The kind's example under another name. */
export function manifestOf(kind: KindName, name: string, secrets: boolean) {
  const { subject } = exampleFor(kind);
  return { ...subject, metadata: { name }, spec: SUBJECTS[kind].specFor(subject.spec, name, secrets) };
}

/** The names sort so that managed and unmanaged resources alternate in a listing. */
export function identityAt(kind: KindName, index: number, managed = true): Identity {
  const name = `${kind.toLowerCase()}-${padded(index, 6)}${managed ? "" : "-unmanaged"}`;
  return { name, ...SUBJECTS[kind].identify(name, index, managed) };
}

export function identityOf(kind: KindName, object): Identity {
  const { parentField } = SUBJECTS[kind];
  const parent = parentField ? object.spec.forProvider[parentField] : "";
  return { name: object.metadata.name, id: externalNameOf(object)!, parent };
}

/** `text`, which is about one resource, made to be about another. */
export function retold(text: string, from: Identity, to: Identity) {
  const swapped = text.replaceAll(from.name, to.name).replaceAll(from.id, to.id);
  return from.parent ? swapped.replaceAll(from.parent, to.parent) : swapped;
}
