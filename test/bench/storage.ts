/** Puts objects straight into the sandbox's etcd, as a restore does. The API server would take many minutes. */
import { deleteKeys, putKeys, type Sandbox } from "@hawser/sandbox";

async function keyOf(sandbox: Sandbox, object) {
  const { group, plural } = await sandbox.resourceOf(object);
  return ["/registry", group, plural, object.metadata.namespace, object.metadata.name].filter(Boolean).join("/");
}

export async function store(sandbox: Sandbox, objects: any[]) {
  const entryOf = async (object) => ({ key: await keyOf(sandbox, object), value: JSON.stringify(object) });
  await putKeys(sandbox.controlPlane, await Promise.all(objects.map(entryOf)));
}

/** Whatever their finalizers. */
export async function erase(sandbox: Sandbox, objects: any[]) {
  await deleteKeys(sandbox.controlPlane, await Promise.all(objects.map((object) => keyOf(sandbox, object))));
}
