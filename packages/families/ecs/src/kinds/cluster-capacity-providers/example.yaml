apiVersion: ecs.aws.upbound.io/v1beta2
kind: Cluster
metadata: {name: batch}
spec:
  forProvider: {region: us-east-1}
---
apiVersion: ecs.aws.upbound.io/v1beta1
kind: ClusterCapacityProviders
metadata: {name: batch}
spec:
  forProvider:
    region: us-east-1
    clusterNameRef: {name: batch}
    capacityProviders: [FARGATE, FARGATE_SPOT]
    defaultCapacityProviderStrategy:
      - {capacityProvider: FARGATE, base: 2, weight: 1}
