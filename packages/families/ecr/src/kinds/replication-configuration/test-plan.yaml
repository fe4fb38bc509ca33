setting:
  read: DescribeRegistry
  at: replicationConfiguration.rules.0.destinations.0.region
  created: eu-west-1
  edited: us-west-2
  deleted: null
edit:
  replicationConfiguration:
    rule:
      - destination: [{region: us-west-2, registryId: "444455556666"}]
        repositoryFilter: [{filter: till, filterType: PREFIX_MATCH}]
      - destination: [{region: eu-west-1, registryId: "111122223333"}]
fields:
  replicationConfiguration.rule.repositoryFilter.filterType: {onlyValue: PREFIX_MATCH}
