/** Puts objects straight into the sandbox's etcd, as a restore does. The API server would take many minutes. */
import { request } from "node:https";
import { text } from "node:stream/consumers";
import type { Sandbox } from "@hawser/sandbox";

const MOST_PER_TRANSACTION = 128;

const base64 = (value: string) => Buffer.from(value).toString("base64");

async function keyOf(sandbox: Sandbox, object) {
  const { group, plural } = await sandbox.resourceOf(object);
  return base64(
    ["/registry", group, plural, object.metadata.namespace, object.metadata.name].filter(Boolean).join("/"),
  );
}

async function transact({ controlPlane }: Sandbox, operations: object[]) {
  const options = { method: "POST", ca: controlPlane.ca, ...controlPlane.servingCertificate };
  for (let start = 0; start < operations.length; start += MOST_PER_TRANSACTION) {
    const response = await new Promise<any>((resolve, reject) => {
      const body = JSON.stringify({ success: operations.slice(start, start + MOST_PER_TRANSACTION) });
      request(`${controlPlane.etcdUrl}/v3/kv/txn`, options, resolve).on("error", reject).end(body);
    });
    const answer = await text(response);
    if (response.statusCode !== 200) throw new Error(`etcd refused a transaction: ${answer}`);
  }
}

export async function store(sandbox: Sandbox, objects: any[]) {
  const put = async (object) => ({
    requestPut: { key: await keyOf(sandbox, object), value: base64(JSON.stringify(object)) },
  });
  await transact(sandbox, await Promise.all(objects.map(put)));
}

/** Whatever their finalizers. */
export async function erase(sandbox: Sandbox, objects: any[]) {
  const remove = async (object) => ({ requestDeleteRange: { key: await keyOf(sandbox, object) } });
  await transact(sandbox, await Promise.all(objects.map(remove)));
}
