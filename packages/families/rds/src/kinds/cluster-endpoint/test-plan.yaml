edit:
  customEndpointType: ANY
  tags: {team: audit}
fields:
  staticMembers: &members
    values: [[ledger-large], [ledger-small]]
    with: {staticMembersRefs: null}
    needs:
      - apiVersion: rds.aws.upbound.io/v1beta1
        kind: ClusterInstance
        metadata: {name: ledger-small}
        spec:
          forProvider:
            region: us-east-1
            clusterIdentifierRef: {name: ledger}
            engine: aurora-postgresql
            instanceClass: db.t4g.medium
  excludedMembers: *members
