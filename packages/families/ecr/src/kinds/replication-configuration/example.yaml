# An account has one in each region.
apiVersion: ecr.aws.upbound.io/v1beta2
kind: ReplicationConfiguration
metadata: {name: replication}
spec:
  forProvider:
    region: us-east-1
    replicationConfiguration:
      rule:
        - destination:
            - {region: eu-west-1, registryId: "111122223333"}
          repositoryFilter:
            - {filter: shop, filterType: PREFIX_MATCH}
