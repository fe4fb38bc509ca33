/** Reaches behind the API server, where neither finalizers nor webhooks stand in the way of a delete. */
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { json } from "node:stream/consumers";
import type { KeyPair } from "./certificates.ts";

export interface EtcdAccess {
  readonly etcdUrl: string;
  readonly ca: string;
  readonly servingCertificate: KeyPair;
}

/** etcd's default limit. */
const OPERATIONS_PER_TRANSACTION = 128;

const encoded = (text: string): string => Buffer.from(text).toString("base64");

async function askEtcd(access: EtcdAccess, call: "range" | "txn", input: object): Promise<unknown> {
  const options = { method: "POST", agent: false, ca: access.ca, ...access.servingCertificate };
  const sent = request(`${access.etcdUrl}/v3/kv/${call}`, options).end(JSON.stringify(input));
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  const answer = await json(response);
  if (response.statusCode !== 200) throw new Error(`etcd refused a ${call}: ${JSON.stringify(answer)}`);
  return answer;
}

export const keyOfCrd = (name: string): string => `/registry/apiextensions.k8s.io/customresourcedefinitions/${name}`;

/** One for each object, such as `/registry/secrets/default/aws`. */
export async function storedKeys(access: EtcdAccess): Promise<string[]> {
  const range = { key: encoded("/registry/"), range_end: encoded("/registry0"), keys_only: true };
  const { kvs = [] } = (await askEtcd(access, "range", range)) as { kvs?: { key: string }[] };
  return kvs.map(({ key }) => Buffer.from(key, "base64").toString());
}

async function transact(access: EtcdAccess, operations: object[]): Promise<void> {
  for (let at = 0; at < operations.length; at += OPERATIONS_PER_TRANSACTION)
    await askEtcd(access, "txn", { success: operations.slice(at, at + OPERATIONS_PER_TRANSACTION) });
}

export function putKeys(access: EtcdAccess, entries: readonly { key: string; value: string }[]): Promise<void> {
  const puts = entries.map(({ key, value }) => ({ requestPut: { key: encoded(key), value: encoded(value) } }));
  return transact(access, puts);
}

export function deleteKeys(access: EtcdAccess, keys: readonly string[]): Promise<void> {
  const deletes = keys.map((key) => ({ requestDeleteRange: { key: encoded(key) } }));
  return transact(access, deletes);
}
