apiVersion: ecs.aws.upbound.io/v1beta2
kind: Cluster
metadata: {name: apps}
spec:
  forProvider:
    region: us-east-1
    setting:
      - {name: containerInsights, value: enabled}
    tags: {team: platform}
