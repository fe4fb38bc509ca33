edit:
  memory: "1024"
fields:
  containerDefinitions:
    values: ['[{"name": "web", "image": "web:1"}]', '[{"name": "web", "image": "web:2"}]']
  cpu: {values: ["256", "512"], with: {memory: "1024"}}
  networkMode: {values: [bridge, host], with: {requiresCompatibilities: [EC2]}}
  proxyConfiguration.type: {onlyValue: APPMESH}
  trackLatest: {shownElsewhere: It decides which revision is read; test/e2e/behaviour/ecs.slow.ts shows it.}
