/** What an example file assumes and does not hold: an object of a sibling file, or a database in its author's account. */
import type { ExampleFile } from "./upstream.ts";

const PASSWORD = {
  apiVersion: "v1",
  kind: "Secret",
  metadata: { name: "assumed-database" },
  stringData: { password: "not-a-real-password" },
};
const passwordRef = { name: PASSWORD.metadata.name, key: "password" };

function database(kind: string, version: string, name: string, forProvider: object) {
  const spec = { forProvider: { ...forProvider, skipFinalSnapshot: true } };
  return [PASSWORD, { apiVersion: `rds.aws.upbound.io/${version}`, kind, metadata: { name }, spec }];
}

function instance(identifier: string, region: string) {
  const size = { engine: "postgres", instanceClass: "db.t4g.micro", allocatedStorage: 20 };
  const login = { username: "owner", passwordSecretRef: passwordRef };
  return database("Instance", "v1beta3", identifier, { region, identifier, ...size, ...login });
}

function cluster(name: string, region: string) {
  const login = { masterUsername: "owner", masterPasswordSecretRef: passwordRef };
  return database("Cluster", "v1beta2", name, { region, engine: "aurora-postgresql", ...login });
}

/** `file` holds only its valid objects. */
export function prerequisitesOf(file: ExampleFile, all: ExampleFile[]): any[] {
  const [family, scope] = file.name.split("/");
  const settingsOf = (kind: string) => file.objects.find((each) => each.kind === kind)?.spec.forProvider;
  const sibling = (kind: string) => {
    const name = `${family}/${scope}/v1beta1/${kind.toLowerCase()}`;
    const objects = all.find((each) => each.name === name)?.objects ?? [];
    return settingsOf(kind) ? [] : objects.filter((each) => each.kind === kind);
  };
  const [subscription, target] = [settingsOf("EventSubscription"), settingsOf("ProxyTarget")];
  return [
    ...(settingsOf("APIMapping") ? sibling("DomainName") : []),
    ...(settingsOf("ClusterCapacityProviders") ? sibling("Cluster") : []),
    ...(["ProxyDefaultTargetGroup", "ProxyEndpoint", "ProxyTarget"].some(settingsOf) ? sibling("Proxy") : []),
    ...(target?.dbClusterIdentifier ? cluster(target.dbClusterIdentifier, target.region) : []),
    ...(subscription?.sourceIds?.length ? instance(subscription.sourceIds[0], subscription.region) : []),
  ];
}
