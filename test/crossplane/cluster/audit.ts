/** The API server's own record of what the packages' service accounts asked of it. */
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PROVIDER_NAMESPACE } from "@hawser/sandbox";

export async function prepareAudit(folder: string) {
  const [policyFile, logFile] = [join(folder, "audit-policy.json"), join(folder, "audit.log")];
  const policy = {
    apiVersion: "audit.k8s.io/v1",
    kind: "Policy",
    omitStages: ["RequestReceived"],
    rules: [{ level: "Metadata", userGroups: [`system:serviceaccounts:${PROVIDER_NAMESPACE}`] }],
  };
  await writeFile(policyFile, JSON.stringify(policy));
  return {
    apiServerArgs: [`--audit-policy-file=${policyFile}`, `--audit-log-path=${logFile}`],
    /** The requests that arrived since a time, in milliseconds since the epoch. */
    async requestsSince(time: number) {
      const wholeLines = (await readFile(logFile, "utf8")).split("\n").slice(0, -1);
      return wholeLines
        .map((line) => JSON.parse(line))
        .filter((event) => Date.parse(event.requestReceivedTimestamp) >= time)
        .map(({ user, verb, requestURI, responseStatus }) => ({
          forbidden: responseStatus?.code === 403,
          text: `${user.username.split(":").at(-1)} ${verb} ${requestURI.split("?")[0]}`,
        }));
    },
  };
}
