import { writeFile } from "node:fs/promises";
import { stringify } from "yaml";

export interface KubeconfigContents {
  server: string;
  /** PEM. */
  ca?: string;
  token?: string;
}

export async function writeKubeconfig(path: string, { server, ca, token }: KubeconfigContents): Promise<string> {
  const name = "hawser-sandbox";
  const cluster = server.startsWith("http:")
    ? // Some clients refuse plain HTTP unless told that there is nothing to verify.
      { server, "insecure-skip-tls-verify": true }
    : { server, "certificate-authority-data": ca && Buffer.from(ca).toString("base64") };
  const config = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name, cluster }],
    users: [{ name, user: { token } }],
    contexts: [{ name, context: { cluster: name, user: name, namespace: "default" } }],
    "current-context": name,
  };
  await writeFile(path, stringify(config, { lineWidth: 0 }), { mode: 0o600 });
  return path;
}
