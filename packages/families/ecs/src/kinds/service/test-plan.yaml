edit:
  desiredCount: 3
  deploymentCircuitBreaker: {rollback: true}
fields:
  capacityProviderStrategy: {with: {launchType: null}}
  capacityProviderStrategy.capacityProvider: {values: [FARGATE, FARGATE_SPOT]}
  deploymentConfiguration.canaryConfiguration: {with: {deploymentConfiguration: {strategy: CANARY}}}
  deploymentConfiguration.linearConfiguration: {with: {deploymentConfiguration: {strategy: LINEAR}}}
  loadBalancer:
    with:
      loadBalancer:
        - containerName: web
          containerPort: 8080
          targetGroupArn: arn:aws:elasticloadbalancing:us-east-1:123456789012:targetgroup/web/1
  loadBalancer.containerName: &twoContainers
    values: [web, sidecar]
    with: {taskDefinitionRef: {name: pair}}
    needs:
      - apiVersion: ecs.aws.upbound.io/v1beta2
        kind: TaskDefinition
        metadata: {name: pair}
        spec:
          forProvider:
            region: us-east-1
            family: pair
            cpu: "256"
            memory: "512"
            networkMode: awsvpc
            requiresCompatibilities: [FARGATE]
            containerDefinitions: |
              [{"name": "web", "image": "web", "portMappings": [{"containerPort": 8080}, {"containerPort": 8081}]},
               {"name": "sidecar", "image": "sidecar", "portMappings": [{"containerPort": 8080}]}]
  loadBalancer.containerPort: {<<: *twoContainers, values: [8080, 8081]}
  taskDefinition: {<<: *twoContainers, values: [web, pair], with: {}}
  volumeConfiguration.managedEbsVolume.tagSpecifications.resourceType: {onlyValue: volume}
  waitForSteadyState: {shownElsewhere: It decides when the object turns Ready; service/rollout.test.ts shows it.}
