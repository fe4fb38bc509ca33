apiVersion: ecs.aws.m.upbound.io/v1beta1
kind: Cluster
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    region: ${region}
---
apiVersion: ecs.aws.m.upbound.io/v1beta1
kind: TaskDefinition
metadata:
  name: ${run}
  namespace: default
spec:
  forProvider:
    region: ${region}
    family: ${run}
    containerDefinitions: '[{"name": "idle", "image": "busybox", "memory": 32}]'
---
apiVersion: ecs.aws.m.upbound.io/v1beta1
kind: Service
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "deploymentMaximumPercent: 150"
spec:
  forProvider:
    region: ${region}
    clusterRef: { name: "${run}" }
    taskDefinitionRef: { name: "${run}" }
    launchType: EC2
    desiredCount: 0
