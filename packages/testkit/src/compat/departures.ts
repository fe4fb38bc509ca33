/** Where our CRDs differ from upstream's on purpose. None may refuse more, and an entry that is not needed fails. */
export interface Departure {
  /** Matches `<CRD> <version> <path> <aspect>`. */
  id: RegExp;
  reason: string;
}

export const departures: Departure[] = [
  {
    id: /^(services\.ecs\S+ \S+ spec\.initProvider\.cluster|proxyendpoints\.rds\S+ \S+ spec\.initProvider\.dbProxyName)(Ref|Selector)? extra$/,
    reason: "The parent can be named in initProvider too, as it can for every other kind.",
  },
  {
    id: /^users\.mq\S+ \S+ (spec rule|spec\.initProvider required)$/,
    reason: "The password may be named in either section. Upstream demands it in forProvider, and in any initProvider.",
  },
  {
    id: /^brokers\.mq\.aws\.upbound\.io v1beta1 spec rule$/,
    reason:
      "Only this old version of upstream's demands `user` at admission. Ours has the rules of the stored version.",
  },
  {
    id: /^instances\.rds\.aws\.upbound\.io v1beta1 - additionalPrinterColumns$/,
    reason: "SYNCED comes before READY, as in every other version and kind.",
  },
  {
    id: /^instances\.rds\.aws\.upbound\.io v1beta[12] \S+\.domainDnsIps x-kubernetes-list-type$/,
    reason: "An ordered list, as in the stored version. Upstream's old versions mark it as a set.",
  },
  {
    id: /^[^.]+\.(?!aws\.)\S+ \S+ - wideColumns$/,
    reason: "`kubectl get -o wide` shows what a managed resource waits for or warns of.",
  },
  { id: /^\S+ \S+ status\.diff extra$/, reason: "The pending difference." },
  { id: /^\S+ \S+ status\.record extra$/, reason: "The copy of the record, which outlives the annotations." },
  {
    id: /^(cluster)?providerconfigs\.aws\S+ \S+ spec\.(defaultTags|ignoreTags) extra$/,
    reason: "Default and ignored tags.",
  },
  {
    id: /^(brokers|users)\.mq\S+ \S+ spec\.forProvider\.autoGeneratePassword extra$/,
    reason: "Generated passwords, as upstream has them for databases.",
  },
  {
    id: /^services\.ecs\S+ \S+ status\.atProvider\.(runningCount|pendingCount|rolloutState|failureReason) extra$/,
    reason: "How the service's tasks and its newest deployment are doing.",
  },
  {
    id: /^stages\.apigatewayv2\S+ \S+ status\.atProvider\.lastDeploymentStatusMessage extra$/,
    reason: "The only sign that an automatic deployment failed.",
  },
];
