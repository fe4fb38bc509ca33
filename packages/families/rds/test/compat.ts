import type { CompatFacts } from "@hawser/testkit";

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

export default {
  departures: [
    {
      id: /^proxyendpoints\.rds\S+ \S+ spec\.initProvider\.dbProxyName(Ref|Selector)? extra$/,
      reason: "The parent can be named in initProvider too, as it can for every other kind.",
    },
    {
      id: /^instances\.rds\.aws\.upbound\.io v1beta1 - additionalPrinterColumns$/,
      reason: "SYNCED comes before READY, as in every other version and kind.",
    },
    {
      id: /^instances\.rds\.aws\.upbound\.io v1beta[12] \S+\.domainDnsIps x-kubernetes-list-type$/,
      reason: "An ordered list, as in the stored version. Upstream's old versions mark it as a set.",
    },
  ],
  // Some examples name a database in their author's account.
  prerequisites({ settingsOf, sibling }) {
    const [subscription, target] = [settingsOf("EventSubscription"), settingsOf("ProxyTarget")];
    return [
      ...(["ProxyDefaultTargetGroup", "ProxyEndpoint", "ProxyTarget"].some(settingsOf) ? sibling("Proxy") : []),
      ...(target?.dbClusterIdentifier ? cluster(target.dbClusterIdentifier, target.region) : []),
      ...(subscription?.sourceIds?.length ? instance(subscription.sourceIds[0], subscription.region) : []),
    ];
  },
} satisfies CompatFacts;
