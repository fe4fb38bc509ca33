apiVersion: ecs.aws.m.upbound.io/v1beta1
kind: Cluster
metadata:
  name: ${run}-scaled
  namespace: default
spec:
  forProvider:
    region: ${region}
---
apiVersion: ecs.aws.m.upbound.io/v1beta1
kind: TaskDefinition
metadata:
  name: ${run}-scaled
  namespace: default
spec:
  forProvider:
    region: ${region}
    family: ${run}-scaled
    containerDefinitions: '[{"name": "idle", "image": "busybox", "memory": 32}]'
---
apiVersion: ecs.aws.m.upbound.io/v1beta1
kind: Service
metadata:
  name: ${run}-scaled
  namespace: default
spec:
  forProvider:
    region: ${region}
    clusterRef: { name: "${run}-scaled" }
    taskDefinitionRef: { name: "${run}-scaled" }
    launchType: EC2
    desiredCount: 0
---
apiVersion: appautoscaling.aws.m.upbound.io/v1beta1
kind: Target
metadata:
  name: ${run}
  namespace: default
  annotations:
    test.hawser.dev/edit: "maxCapacity: 2"
spec:
  forProvider:
    region: ${region}
    serviceNamespace: ecs
    resourceId: service/${run}-scaled/${run}-scaled
    scalableDimension: ecs:service:DesiredCount
    minCapacity: 0
    maxCapacity: 1
