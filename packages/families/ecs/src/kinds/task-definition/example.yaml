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
