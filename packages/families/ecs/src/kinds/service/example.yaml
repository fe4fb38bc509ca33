apiVersion: ecs.aws.upbound.io/v1beta2
kind: Cluster
metadata: {name: apps}
spec:
  forProvider: {region: us-east-1}
---
apiVersion: ecs.aws.upbound.io/v1beta2
kind: TaskDefinition
metadata: {name: web}
spec:
  forProvider:
    region: us-east-1
    family: web
    cpu: "256"
    memory: "512"
    networkMode: awsvpc
    requiresCompatibilities: [FARGATE]
    containerDefinitions: |
      [{"name": "web", "image": "registry.example.com/web:1.0", "portMappings": [{"containerPort": 8080}]}]
---
apiVersion: ecs.aws.upbound.io/v1beta2
kind: Service
metadata: {name: web}
spec:
  forProvider:
    region: us-east-1
    clusterRef: {name: apps}
    taskDefinitionRef: {name: web}
    launchType: FARGATE
    desiredCount: 2
    deploymentCircuitBreaker: {enable: true, rollback: false}
    networkConfiguration:
      subnets: [subnet-0a1b2c3d, subnet-1a2b3c4d]
      securityGroups: [sg-0a1b2c3d]
