edit:
  defaultCapacityProviderStrategy: [{capacityProvider: FARGATE_SPOT, weight: 3}]
fields:
  capacityProviders: {values: [[FARGATE, FARGATE_SPOT], [FARGATE]]}
